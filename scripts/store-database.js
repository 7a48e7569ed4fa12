import { rmSync } from "node:fs";
import { bundle } from "./launcher/builds.js";

// Written beside the test helpers, which find their fixtures relative to themselves.
const script = new URL("../testing/.store-database.js", import.meta.url);
await bundle({
  entryPoints: { ".store-database": "testing/store-database.ts" },
  outdir: "testing",
  splitting: false,
});
await import(script.href).finally(() => rmSync(script));
