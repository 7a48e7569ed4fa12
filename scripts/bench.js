import { ensureEverything, runTool } from "./launcher/builds.js";

await ensureEverything();
await runTool("bench/main.ts");
