import { hash, randomBytes } from "node:crypto";

export function digestOf(text: string): string {
  return hash("sha256", text);
}

export function randomSecret(): string {
  return randomBytes(32).toString("hex");
}
