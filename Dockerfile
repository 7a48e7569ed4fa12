FROM node:26-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# Of the optional packages, only DuckDB's library for this platform is needed at run time.
RUN npm run build && rm -r .next/cache && cp -a node_modules/@duckdb /tmp/ \
    && npm prune --omit=dev --omit=optional --ignore-scripts && cp -a /tmp/@duckdb node_modules/

FROM node:26-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/next.config.js ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/.next .next
COPY --from=build /app/db/migrations db/migrations
RUN install -d -o node -g node /data
ENV PORT=3000 SHADOWBOARD_DATA_DIR=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=2m CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "bin/shadowboard.js"]
CMD ["start", "--host", "0.0.0.0"]
