import { DAY_MS } from "@/lib/time/units";

/** The game keeps log rows this long. */
export const LOG_RETENTION_DAYS = 90;
export const LOG_RETENTION_MS: number = LOG_RETENTION_DAYS * DAY_MS;

/** What is past its time, or what a run of `maintain` dealt with. */
export type Overdue = { logRows: number; idleStates: number };
