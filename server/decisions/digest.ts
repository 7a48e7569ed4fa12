import { createHash } from "node:crypto";

export function digestOf(document: string): string {
  return createHash("sha256").update(document).digest("hex");
}
