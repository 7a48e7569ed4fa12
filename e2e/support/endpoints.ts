import { readFileSync } from "node:fs";
import { inCheckout } from "@/scripts/launcher/root.js";
import { playerId } from "@/testing/game-rows";

export type Endpoint = {
  /** Such as "GET /players/[id]", or "app/(access)/actions.ts#signIn". */
  name: string;
  kind: "page" | "route" | "action";
  method: string;
  path: string;
  headers?: Record<string, string>;
  body?: string;
};

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const NEXTS_OWN = /^\/(_not-found|_global-error|icon\.svg|favicon\.ico)$/;

const manifest = (name: string) => JSON.parse(readFileSync(inCheckout(".next", name), "utf8"));
const withParameters = (route: string) => route.replace(/\[+[^\]]+\]+/g, playerId(1));

/** A navigation whose state says that the layouts are on screen already, so that their guards do not run. */
function pastTheLayouts(entry: string): Record<string, string> {
  const groups = entry.split("/").filter((segment) => segment.startsWith("("));
  const tree = ["", ...groups].reduceRight<unknown[]>(
    (children, segment) => [segment, { children }],
    ["elsewhere", { children: ["__PAGE__", {}] }],
  );
  return { rsc: "1", "next-router-state-tree": encodeURIComponent(JSON.stringify(tree)) };
}

function endpointsAt(entry: string, route: string): Endpoint[] {
  const path = withParameters(route);
  if (entry.endsWith("/route"))
    return METHODS.map((method) => ({ name: `${method} ${route}`, kind: "route", method, path }));
  const page = { kind: "page", method: "GET", path } as const;
  return [
    { ...page, name: `GET ${route}` },
    { ...page, name: `RSC ${route}`, headers: pastTheLayouts(entry) },
  ];
}

/** Every page, route handler and server action in the production build. */
export function builtEndpoints(): Endpoint[] {
  const routes: Record<string, string> = manifest("app-path-routes-manifest.json");
  const actions: Record<string, { filename: string; exportedName: string; workers: object }> = manifest(
    "server/server-reference-manifest.json",
  ).node;
  return [
    ...Object.entries(routes).flatMap(([entry, route]) =>
      NEXTS_OWN.test(route) ? [] : endpointsAt(entry, route),
    ),
    ...Object.entries(actions).map(([id, { filename, exportedName, workers }]): Endpoint => {
      const entry = Object.keys(workers)[0].replace(/^app/, "");
      return {
        name: `${filename}#${exportedName}`,
        kind: "action",
        method: "POST",
        path: withParameters(routes[entry]),
        headers: { "next-action": id },
        // Input that no action accepts, so that one which lets us in changes nothing.
        body: "[-0.5]",
      };
    }),
  ];
}
