import { DateTime } from "luxon";
import { z } from "zod";
import { FieldError } from "@/lib/action-result";
import { choice } from "@/lib/filters";
import { ordinal, reasonSchema, writtenText } from "@/lib/input-fields";
import { MAX_NOTE_LENGTH, NOTE_KINDS } from "@/lib/notes/note";
import { playerIdSchema } from "@/lib/player-id";
import { type Clock, localTime } from "@/lib/time/period";

const MAX_SEARCH_LENGTH = 200;
const WALL_TIME = "yyyy-MM-dd'T'HH:mm";
const EARLIEST_YEAR = 2000;

const content = {
  text: writtenText(MAX_NOTE_LENGTH).min(1, "write something first"),
  /** A wall time in the reporting zone. Left out, it is now, or in an edit the time that the note had. */
  at: z.string().max(WALL_TIME.length, "must be a date and a time").optional(),
  idempotencyKey: z.uuid(),
};

export const newNoteSchema = z.object({ ...content, userId: playerIdSchema.optional() });
export const revisionSchema = z.object({ ...content, id: ordinal, basedOn: ordinal, withdrawn: z.boolean() });
export const removalSchema = z.object({ id: ordinal, basedOn: ordinal, reason: reasonSchema });

export type Removal = z.output<typeof removalSchema>;
export type NewNote = z.output<typeof newNoteSchema>;
export type Revision = z.output<typeof revisionSchema>;

export const NOTE_SEARCH_FIELDS = {
  q: writtenText(MAX_SEARCH_LENGTH).optional(),
  kind: choice(NOTE_KINDS).optional(),
  player: playerIdSchema.optional(),
  page: ordinal.optional(),
};

/** The moment that a wall time means. `fallback` stands where there is none, or where it shows the same time. */
export function momentOf(wallTime: string | undefined, fallback: number, { now, timeZone }: Clock): number {
  if (wallTime === undefined || wallTime === localTime(fallback, timeZone).toFormat(WALL_TIME))
    return fallback;
  const time = DateTime.fromFormat(wallTime, WALL_TIME, { zone: timeZone });
  if (!time.isValid) throw new FieldError("at", "must be a date and a time, such as 2026-03-08T14:30");
  if (time.toFormat(WALL_TIME) !== wallTime)
    throw new FieldError("at", `the clocks in ${timeZone} skip this time`);
  if (time.year < EARLIEST_YEAR || time > localTime(now, timeZone).plus({ years: 1 }))
    throw new FieldError("at", `must lie between the year ${EARLIEST_YEAR} and a year from now`);
  return time.toMillis();
}
