import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
// Pinned: 1.6 crashes on Node 20.
import { tryLock } from "fs-native-extensions";
import { UserError } from "@/lib/errors";

/** Two processes on one folder lose rows. The system frees this lock however its holder ends. */
export function lockFolder(folder: string): () => void {
  const file = openSync(join(folder, "lock"), "a");
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new UserError(
    `Another Shadowboard process is using the data folder ${folder}. Stop it first, use its pages and API, or set SHADOWBOARD_DATA_DIR to another folder.`,
    409,
  );
}
