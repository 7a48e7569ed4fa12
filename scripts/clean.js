import { rmSync } from "node:fs";
import { inCheckout } from "./launcher/root.js";

// Chunks of earlier builds would otherwise go into the package.
rmSync(inCheckout("dist"), { recursive: true, force: true });
