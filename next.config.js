/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` does this, so a first start does not wait for it.
  typescript: { ignoreBuildErrors: true },
};
