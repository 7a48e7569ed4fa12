import type { Conventions } from "@/lib/transfer/conventions";
import { MAX_PROBLEMS } from "@/lib/transfer/limits";
import type { Importable } from "@/lib/transfer/tables";

/** What can become of a row. Every row of a file has exactly one. */
export const OUTCOMES = ["added", "updated", "unchanged", "kept", "repeated", "rejected"] as const;
export type RowOutcome = (typeof OUTCOMES)[number];

/** `position` counts lines in a sheet, and records in JSON, which may all be on one line. */
export type FilePosition = { line: number; position: number };

export type Problem = FilePosition & { column: string | null; message: string };

export const POSITIONS_SHOWN = 20;
export type Tally = { rows: number; firstPositions: number[] };

/** What storing a file's readable rows came to. */
export type Stored = {
  outcomes: Partial<Record<RowOutcome, Tally>>;
  problems: Problem[];
  /** Rows that were taken although their player has no state and no log rows. */
  strangers?: Tally;
};

/** Where a file's rows go. `judge` stores none of them. */
export type Destination = { judge: (absentColumns: string[]) => Promise<Stored>; apply: () => Promise<void> };

/** What was seen of a file while it was read. */
export type FileFacts = {
  unit: "line" | "record";
  /** SHA-256, or null where reading stopped early. */
  digest: string | null;
  /** Titles, blank rows and psql's footer. */
  skippedLines: number;
  extraColumns: string[];
  absentColumns: string[];
  conventions: Conventions;
  timeZone: string;
  zonelessTimes: number;
};

export type ImportSummary = FileFacts & {
  table: Importable;
  fileName: string;
  /** Into the game's own database, through the rollout rules. */
  attached: boolean;
  status: "imported" | "previewed" | "refused";
  rows: number;
  outcomes: Record<RowOutcome, Tally>;
  problems: Problem[];
  strangers: Tally;
  /** When the same file was last imported. */
  importedBefore: string | null;
};

export type Receipt = {
  id: number;
  at: string;
  actor: string;
  table: Importable;
  fileName: string;
  digest: string;
  outcomes: Record<RowOutcome, number>;
};

/** An upload is answered with these, one a line. */
export type UploadEvent = { task: string; share: number } | { summary: ImportSummary } | { error: string };

export const NO_ROWS: Tally = { rows: 0, firstPositions: [] };

/** What an import would come to, in a form that its request can carry. */
export function outcomeCounts({ outcomes }: Pick<ImportSummary, "outcomes">): string {
  return OUTCOMES.map((outcome) => outcomes[outcome].rows).join("-");
}

/** Adds the rows that could not be read to those that could not be stored. */
export function mergeRejections(stored: Stored, unreadable: Problem[]): Stored {
  const { rows, firstPositions } = stored.outcomes.rejected ?? NO_ROWS;
  const positions = [...firstPositions, ...unreadable.map(({ position }) => position)].sort((a, b) => a - b);
  const rejected = { rows: rows + unreadable.length, firstPositions: positions.slice(0, POSITIONS_SHOWN) };
  const problems = [...stored.problems, ...unreadable].sort((a, b) => a.position - b.position);
  return { ...stored, outcomes: { ...stored.outcomes, rejected }, problems: problems.slice(0, MAX_PROBLEMS) };
}
