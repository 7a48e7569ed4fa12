import type { z } from "zod";
import { UserError } from "@/lib/errors";

/** Parses what a person typed, or throws a `UserError` that names each bad field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => `${issue.path.join(".")} ${issue.message}`.trim());
  throw new UserError(`${problems.join("; ")}.`);
}
