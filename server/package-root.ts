import { join } from "node:path";

/** Holds both here and in the bundled command: `server/` and `dist/` each sit one level down. Not for pages. */
export const PACKAGE_ROOT: string = join(import.meta.dirname, "..");
