import { z } from "zod";
import { TOKEN_ROLES, type TokenRole } from "@/lib/roles";

const LONGEST_NAME = 80;

export type Token = { id: number; name: string; role: TokenRole; createdBy: string; createdAt: Date };

export const tokenInput = z.object({
  name: z
    .string()
    .trim()
    .min(1, "must say what the token is for")
    .max(LONGEST_NAME, `must have at most ${LONGEST_NAME} characters`)
    .regex(/^\P{Cc}*$/u, "must be one line of text"),
  role: z.enum(TOKEN_ROLES, `must be one of ${TOKEN_ROLES.join(", ")}`),
});
export type TokenInput = z.output<typeof tokenInput>;

export const tokenChoice = z.object({ id: z.int32("must be the number that the list shows") });
