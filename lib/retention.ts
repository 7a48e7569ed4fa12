/** The game keeps log rows this long. */
export const LOG_RETENTION_DAYS = 90;

/** What is past its time, or what a run of `maintain` dealt with. */
export type Overdue = { logRows: number; idleStates: number };
