import { UserError } from "@/lib/errors";

/** Ten million log rows are about 2.3 GB as CSV. */
export const MAX_FILE_GIB = 8;
/** A state document is about 2 KB. */
export const MAX_ROW_MIB = 4;
export const MAX_ROW_LENGTH = MAX_ROW_MIB * 2 ** 20;
export const MAX_JSON_DEPTH = 64;
/** A state document has about 100. Each takes far more memory than its text. */
export const MAX_JSON_VALUES = 100_000;
/** A spreadsheet's full width and height, so that whatever one saves is read. */
export const MAX_CELLS = 16_384;
export const MAX_BLANK_LINES = 1_048_576;
/** In the game's database, the moves of one file are planned together in memory. */
export const MAX_PLACEMENTS = 100_000;
/** How far down a file its header may be. */
export const MAX_TITLE_LINES = 50;
/** Reading stops here: the file is plainly not what was meant. */
export const MAX_PROBLEMS = 100;

export function checkFileSize(bytes: number): void {
  if (bytes <= MAX_FILE_GIB * 2 ** 30) return;
  throw new UserError(
    `The file is larger than ${MAX_FILE_GIB} GiB. Export it in parts, and import each.`,
    413,
  );
}
