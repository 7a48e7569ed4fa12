import { ensureEverything } from "./launcher/builds.js";

await ensureEverything();
