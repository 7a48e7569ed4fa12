import { z } from "zod";
import { VERDICTS } from "@/lib/verdict";

/** What a route says of itself, from which the OpenAPI document is made. */
export type Contract = {
  summary: string;
  /** The very fields by which the route reads its query. */
  query?: z.ZodRawShape;
  /** The media types of the request's body. */
  accepts?: string[];
  /** The JSON fields that scripts can rely on, or the media types of a download. */
  returns: z.ZodType | string[];
};

export const CSV = ["text/csv"];

/** An object that has these fields, and may have others. */
export const fields = z.looseObject;

export function listOf(shape: z.ZodRawShape): z.ZodType {
  return z.array(fields(shape));
}

export const count = z.int().min(0);
export const figure = z.number().nullable().describe("Null where it cannot be computed");
export const interval = z.tuple([z.number(), z.number()]).nullable();
export const verdict = z.enum(VERDICTS);

export const syncStatus = fields({
  revision: z.string(),
  syncedAt: z.iso.datetime().nullable(),
  backfill: fields({ done: count, total: count }).nullable().describe("Set while the figures are incomplete"),
  failure: z.string().nullable(),
  simulated: z.boolean(),
  timeZone: z.string(),
});

/** Every report opens with its answer in a sentence. */
export function report(shape: z.ZodRawShape): z.ZodType {
  return fields({ answer: z.string(), ...shape });
}

/** A report on a stretch of the log. */
export function periodReport(shape: z.ZodRawShape): z.ZodType {
  return report({ period: fields({ from: z.string(), to: z.string() }), status: syncStatus, ...shape });
}
