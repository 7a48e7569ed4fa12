/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // Not guessed from lockfiles, which an enclosing folder may also hold.
  turbopack: { root: import.meta.dirname },
  experimental: { authInterrupts: true },
  images: { unoptimized: true },
  // `npm run typecheck` does this, so a first start does not wait for it.
  typescript: { ignoreBuildErrors: true },
};
