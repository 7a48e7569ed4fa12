import { z } from "zod";
import { formatCount } from "@/lib/format";
import { reasonSchema } from "@/lib/input-fields";
import { playerIdSchema } from "@/lib/player-id";
import { wallTimeSchema } from "@/lib/time/wall-time";

export const MAX_EXCLUSIONS = 100;
const MAX_PLAYERS = 1_000;

const common = { reason: reasonSchema, idempotencyKey: z.uuid() };

const playerIds = z
  .string()
  .max(50 * MAX_PLAYERS, `holds at most ${formatCount(MAX_PLAYERS)} ids`)
  .transform((text) => [...new Set(text.toLowerCase().match(/[^\s,;]+/g))])
  .superRefine((ids, context) => {
    const wrong = ids.find((id) => !playerIdSchema.safeParse(id).success);
    if (wrong) context.addIssue(`“${wrong.slice(0, 40)}” is not a player id`);
    else if (ids.length === 0) context.addIssue("give at least one player id");
    else if (ids.length > MAX_PLAYERS) context.addIssue(`holds at most ${formatCount(MAX_PLAYERS)} ids`);
  });

export const newExclusionSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("time"), from: wallTimeSchema, to: wallTimeSchema, ...common }),
  z.object({ kind: z.literal("players"), players: playerIds, ...common }),
]);

export type NewExclusion = z.output<typeof newExclusionSchema>;
