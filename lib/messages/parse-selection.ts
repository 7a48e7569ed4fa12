import { z } from "zod";
import { type Binning, DIFFERENCE_AXIS, edgeOf, MEAN_AXIS, SCORE_AXIS } from "@/lib/agreement/axes";
import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import type { MessageSelection } from "@/lib/messages/selection";
import { parseInput } from "@/lib/parse-input";
import { playerIdSchema } from "@/lib/player-id";
import { EXCLUSIONS } from "@/lib/summaries/reading";
import type { Filters } from "@/lib/view";

/** Where a page of messages ended: the time in microseconds, and the id. */
export type Cursor = { at: string; id: string };

const number = z.coerce.number("must be a number");
const milliseconds = number.min(0, "cannot be negative").max(1e10, "is too large").optional();
const cause = choice(EXCLUSIONS.map((name) => name.toLowerCase()))
  .transform((text) => EXCLUSIONS.find((name) => name.toLowerCase() === text))
  .optional();

function edge(axis: Binning): z.ZodType<number> {
  const last = edgeOf(axis, axis.bins - 1);
  return number.refine(
    (value) => value >= axis.least && value <= last && value % axis.width === 0,
    `must be a multiple of ${axis.width} from ${axis.least} to ${last}`,
  );
}

const selectionSchema = z.discriminatedUnion(
  "show",
  [
    z.object({ show: z.literal(["all", "pairs", "repeats", "future"]) }),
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
    z.object({ show: z.literal("latency"), least: milliseconds, below: milliseconds }),
    z.object({ show: z.literal("excludedLatency"), cause }),
  ],
  "is not a kind of message list",
);

const NO_ID = "must be the id of a row of the log";

export const logIdSchema: z.ZodType<string, string> = z
  .string(NO_ID)
  .refine((text) => /^-?\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text), NO_ID);

const cursorSchema = z
  .string()
  .transform((text) => text.split("_"))
  .pipe(z.tuple([z.iso.datetime().regex(/^(19|[2-9])/), logIdSchema], "is not the end of a page"))
  .transform(([at, id]) => ({ at, id }));

export function cursorText({ at, id }: Cursor): string {
  return `${at}_${id}`;
}

/** A page holds the messages just older than `after`, or else those just newer than `before`. */
export type MessageQuery = { filters: Filters; selection: MessageSelection; after?: Cursor; before?: Cursor };

const PAGE_FIELDS = {
  player: playerIdSchema.optional(),
  after: cursorSchema.optional(),
  before: cursorSchema.optional(),
};

/** Every parameter of a list of messages. `show` decides which of the selection's apply. */
export const MESSAGE_FIELDS: z.ZodRawShape = {
  ...Object.assign({}, ...selectionSchema.options.map((option) => z.object(option.shape).partial().shape)),
  show: z.enum(selectionSchema.options.flatMap(({ shape }) => [...shape.show.values])).optional(),
  ...PAGE_FIELDS,
};

export function parseMessageQuery(raw: RawFilters): MessageQuery {
  const { after, before, player, ...filters } = parseFilters(raw, PAGE_FIELDS);
  return {
    filters,
    selection: { ...parseInput(selectionSchema, { show: "all", ...raw }), ...(player && { player }) },
    after,
    before,
  };
}
