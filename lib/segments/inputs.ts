import { z } from "zod";
import { FieldError } from "@/lib/action-result";
import { formatCount, plural } from "@/lib/format";
import { ordinal, writtenText } from "@/lib/input-fields";
import { playerIdSchema } from "@/lib/player-id";
import { MAX_SEGMENT_NAME_LENGTH, NO_SEGMENT } from "@/lib/query/dimensions";
import { pastedRows } from "@/lib/rollouts/lifecycle/placement";

/** Each one is worked out again whenever the game writes. */
export const MAX_SEGMENTS = 30;
export const MAX_LISTED_PLAYERS = 10_000;

const TOO_MANY = `holds at most ${formatCount(MAX_LISTED_PLAYERS)} ids`;

const name = writtenText(MAX_SEGMENT_NAME_LENGTH)
  .min(1, "give the segment a name")
  .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), "cannot hold a control character")
  .refine((text) => text.toLowerCase() !== NO_SEGMENT, "stands for the players who are in no segment");

/** `replaces` is the id of the segment of this name that the person saw, and chose to define anew. */
export const segmentSchema = z
  .object({ name, replaces: z.int32().optional(), key: z.uuid() })
  .and(
    z.union([z.object({ filters: z.record(z.string(), z.unknown()) }), z.object({ players: z.string() })]),
  );

export const deletionSchema = z.object({ id: ordinal, key: z.uuid() });

export type SegmentInput = z.input<typeof segmentSchema>;
export type Deletion = z.output<typeof deletionSchema>;

export function refuseIds(wrong: string[], problem: string): void {
  if (wrong.length === 0) return;
  const rest = wrong.length > 1 ? ` The same goes for ${plural(wrong.length - 1, "other")}.` : "";
  throw new FieldError("players", `“${wrong[0]?.slice(0, 40)}” ${problem}.${rest}`);
}

export function pastedIds(text: string): string[] {
  const typed = [...new Set(pastedRows(text, "", 0).map(({ userId }) => userId.toLowerCase()))];
  if (typed.length > MAX_LISTED_PLAYERS) throw new FieldError("players", TOO_MANY);
  refuseIds(
    typed.filter((id) => !playerIdSchema.safeParse(id).success),
    "is not a player id",
  );
  return typed;
}
