import { z } from "zod";
import { choice, parseFilters, type RawFilters, refuseOtherDimensions } from "@/lib/filters";
import { ordinal, writtenText } from "@/lib/input-fields";
import { playerIdSchema } from "@/lib/player-id";
import { PICKS, type QueueView, SHOWN } from "@/lib/reviews/queue";
import { RATINGS } from "@/lib/reviews/score";

const MAX_COMMENT_LENGTH = 1_000;

export const ratingSchema = z.object({
  caseId: ordinal,
  rating: z.literal(RATINGS, "must be 1, 2 or 3"),
  comment: writtenText(MAX_COMMENT_LENGTH),
  idempotencyKey: z.uuid(),
});

export type RatingInput = z.output<typeof ratingSchema>;

export const QUEUE_FIELDS = {
  pick: choice(PICKS).optional(),
  show: choice(SHOWN).optional(),
  player: playerIdSchema.optional(),
  page: ordinal.default(1),
};

export function parseQueueView(raw: RawFilters): { view: QueueView; page: number } {
  const { pick, show, chapter, metric, player, page, ...others } = parseFilters(raw, QUEUE_FIELDS);
  refuseOtherDimensions(others, [], "Reviews");
  return { view: { pick, show, chapter, metric, player }, page };
}
