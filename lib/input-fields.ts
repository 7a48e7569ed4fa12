import { z } from "zod";
import { formatCount } from "@/lib/format";

const MAX_INTEGER = 2 ** 31 - 1;
export const MAX_STATEMENT_LENGTH = 1_000;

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

/** What a decision or a step rests on. */
export const statementSchema = writtenText(MAX_STATEMENT_LENGTH).min(
  1,
  "say why, for whoever reads this later",
);

export const reasonSchema = writtenText(500).min(1, "say why, for the audit trail");

/** `min` and `max` are in the unit typed, so a percentage runs to 100. */
export type NumberRange = { min: number; max: number; whole?: boolean; percent?: boolean };

/** A number as typed. A percentage comes out as a fraction. */
export function typedNumber({ min, max, whole, percent }: NumberRange): z.ZodType<number, string> {
  const error = `must be a ${whole ? "whole " : ""}number from ${min} to ${max}`;
  return (
    z
      .string()
      .transform((text) => (percent ? text.replace(/%\s*$/, "") : text).trim())
      // As pages print it. A comma anywhere else may be a decimal mark, and is refused.
      .transform((text) => text.replace(/^−/, "-").replace(/^\+(?=[\d.])/, ""))
      .transform((text) => (/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(",", "") : text))
      .pipe(z.string().regex(whole ? /^-?\d+$/ : /^-?(\d+\.?\d*|\.\d+)$/, error))
      .transform(Number)
      .pipe(z.number(error).min(min, error).max(max, error))
      .transform((value) => (percent ? Number((value / 100).toPrecision(12)) : value))
  );
}

/** Takes back a release or an exclusion. */
export const withdrawalSchema = z.object({ id: ordinal, reason: reasonSchema, idempotencyKey: z.uuid() });
export type Withdrawal = z.output<typeof withdrawalSchema>;
