import { bundle, ensureEverything } from "./launcher/builds.js";

await ensureEverything();
// Written beside the test helpers, which find their fixtures and the command relative to themselves.
await bundle({ entryPoints: { ".bench": "bench/main.ts" }, outdir: "testing", splitting: false });
await import(new URL("../testing/.bench.js", import.meta.url).href);
