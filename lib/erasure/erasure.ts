import { z } from "zod";
import { CHAPTERS, type Chapter } from "@/lib/game";
import { reasonSchema } from "@/lib/input-fields";
import { playerIdSchema } from "@/lib/player-id";
import type { Table } from "@/lib/transfer/tables";

export type Erased = Record<Table | "ourRows" | "mentions", number>;

/** A state as it was before a reset or a restore replaced it. */
export type StateBackup = { id: number; at: number; actor: string; reason: string; version: number };

export type StateHistory = {
  /** `chapter` is the state's own, or else that of the last logged message. */
  present: { version: number; chapter: Chapter | null } | null;
  backups: StateBackup[];
};

const onPlayer = { userId: playerIdSchema, reason: reasonSchema };
/** `version` is the one that the admin saw. */
const onState = { ...onPlayer, version: z.int32() };

export const resetSchema = z.object({
  ...onState,
  chapter: z.literal<readonly Chapter[]>(CHAPTERS, "choose a chapter"),
});
export const restoreSchema = z.object({ ...onState, backupId: z.int() });

export const forgetSchema = z
  .object({ ...onPlayer, confirmation: z.string().trim().toLowerCase() })
  .refine(({ userId, confirmation }) => confirmation.length >= 8 && userId.startsWith(confirmation), {
    path: ["confirmation"],
    error: "Type the first 8 characters of the player's id.",
  });

export type ResetInput = z.output<typeof resetSchema>;
export type RestoreInput = z.output<typeof restoreSchema>;
export type ForgetInput = z.output<typeof forgetSchema>;
