import { UserError } from "@/lib/errors";
import { asList } from "@/lib/phrases";

/** The release of every message before the first one that was named. */
export const FIRST_RELEASE = "initial";

export const MAX_RELEASE_NAME_LENGTH = 40;

/** A release lasts from `at` until the next one. */
export type ReleaseMark = { name: string; at: number };

/** The oldest first. */
export function releaseNames(marks: ReleaseMark[]): string[] {
  return [FIRST_RELEASE, ...marks.map(({ name }) => name)];
}

export function refuseUnknownReleases(names: string[], marks: ReleaseMark[]): void {
  const known = releaseNames(marks);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UserError(`No release is named “${unknown}”. There are: ${asList(known)}.`);
}
