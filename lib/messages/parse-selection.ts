import { z } from "zod";
import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { UNKNOWN_CHAPTER } from "@/lib/game";
import type { MessageFilters, MessageSelection } from "@/lib/messages/selection";
import { parseInput } from "@/lib/parse-input";
import { type Axis, DIFFERENCE_AXIS, edgeOf, MEAN_AXIS, SCORE_AXIS } from "@/lib/summaries/parts/grids";
import { EXCLUSIONS } from "@/lib/summaries/reading";
import { EXPERIENCES } from "@/lib/summaries/segment";

/** Where a page of messages ended: the time as Postgres wrote it, and the id. */
export type Cursor = { at: string; id: string };

const number = z.coerce.number("must be a number");
const milliseconds = number.min(0, "cannot be negative").max(1e10, "is too large").optional();
const hour = z.iso
  .datetime({ offset: true, error: "must be an hour such as 2026-03-08T05:00:00Z" })
  .optional();
const cause = choice(EXCLUSIONS.map((name) => name.toLowerCase()))
  .transform((text) => EXCLUSIONS.find((name) => name.toLowerCase() === text))
  .optional();

function edge(axis: Axis): z.ZodType<number> {
  const last = edgeOf(axis, axis.bins - 1);
  return number.refine(
    (value) => value >= axis.least && value <= last && value % axis.width === 0,
    `must be a multiple of ${axis.width} from ${axis.least} to ${last}`,
  );
}

const selectionSchema: z.ZodType<MessageSelection> = z.discriminatedUnion(
  "show",
  [
    z.object({ show: z.literal("all"), hour }),
    z.object({ show: z.literal("pairs"), hour }),
    z.object({ show: z.literal("experience"), experience: choice(EXPERIENCES) }),
    z.object({
      show: z.literal(["within", "beyond"]),
      points: number.pipe(z.literal([5, 10], "must be 5 or 10")),
    }),
    z.object({ show: z.literal("scores"), deterministic: edge(SCORE_AXIS), bayesian: edge(SCORE_AXIS) }),
    z.object({
      show: z.literal("difference"),
      difference: edge(DIFFERENCE_AXIS),
      mean: edge(MEAN_AXIS).optional(),
    }),
    z.object({ show: z.literal("excluded"), cause }),
    z.object({ show: z.literal("latency"), least: milliseconds, below: milliseconds, hour }),
    z.object({ show: z.literal("excludedLatency"), cause }),
  ],
  "is not a kind of message list",
);

const cursorSchema = z
  .string()
  .transform((text) => text.split("_"))
  .pipe(
    z.tuple(
      [z.iso.datetime().regex(/^(19|[2-9])/), z.string().regex(/^-?\d{1,18}$/)],
      "is not the end of a page",
    ),
  )
  .transform(([at, id]) => ({ at, id }));

export function cursorText({ at, id }: Cursor): string {
  return `${at}_${id}`;
}

export function parseMessageQuery(raw: RawFilters): {
  filters: MessageFilters;
  selection: MessageSelection;
  after?: Cursor;
} {
  const isUnknownChapter = raw.chapter === String(UNKNOWN_CHAPTER);
  const { after, ...filters } = parseFilters(isUnknownChapter ? { ...raw, chapter: undefined } : raw, {
    after: cursorSchema.optional(),
  });
  return {
    filters: isUnknownChapter ? { ...filters, chapter: UNKNOWN_CHAPTER } : filters,
    selection: parseInput(selectionSchema, { show: "all", ...raw }),
    after,
  };
}
