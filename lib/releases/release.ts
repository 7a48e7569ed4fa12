/** The release of every message before the first one that was named. */
export const FIRST_RELEASE = "initial";

export const MAX_RELEASE_NAME_LENGTH = 40;

/** A release lasts from `at` until the next one. */
export type ReleaseMark = { name: string; at: number };
