import { ensureCommand, ensurePages } from "./launcher/builds.js";
import { endWithParent } from "./launcher/parent.js";

endWithParent();
await ensureCommand();
if (process.argv[2] === "start" && process.env.SHADOWBOARD_HOT_RELOAD !== "1") await ensurePages();
// In this process, so that signals and the exit code need no relaying.
await import(new URL("../dist/main.js", import.meta.url).href);
