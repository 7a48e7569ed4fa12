import { z } from "zod";
import { formatCount } from "@/lib/format";

const MAX_INTEGER = 2 ** 31 - 1;

/** What a person wrote, as Postgres can store it. */
export function writtenText(maxLength: number): z.ZodString {
  return z
    .string("must be text")
    .trim()
    .max(maxLength, `has at most ${formatCount(maxLength)} characters`)
    .refine((text) => !text.includes("\0"), "cannot hold a NUL character");
}

/** A row's id or a page's number, also as it comes in a URL. */
export const ordinal = z.coerce
  .number("must be a number")
  .int("must be a whole number")
  .min(1, "must be at least 1")
  .max(MAX_INTEGER, "is too large");
