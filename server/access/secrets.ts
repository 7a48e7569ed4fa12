import { createHash, randomBytes } from "node:crypto";

export function randomSecret(): string {
  return randomBytes(32).toString("hex");
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
