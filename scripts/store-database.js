import { runTool } from "./launcher/builds.js";

await runTool("testing/store-database.ts");
