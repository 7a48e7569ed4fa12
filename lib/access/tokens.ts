import { z } from "zod";
import { role } from "@/lib/access/people";
import type { Role } from "@/lib/roles";

const LONGEST_NAME = 80;

export type Token = { id: number; name: string; role: Role; createdBy: string; createdAt: Date };

export const tokenInput = z.object({
  name: z
    .string()
    .trim()
    .min(1, "must say what the token is for")
    .max(LONGEST_NAME, `must have at most ${LONGEST_NAME} characters`)
    .regex(/^\P{Cc}*$/u, "must be one line of text"),
  role,
});
export type TokenInput = z.output<typeof tokenInput>;

export const tokenChoice = z.object({ id: z.int32("must be the number that the list shows") });
