import type { SQL } from "drizzle-orm";

// The copy is a DuckDB file, private to one process, that holds the log, the states and the assignment history
// by column. Every figure comes from it. It is disposable: the summaries in Postgres make it again.

/** Rows of a DuckDB query. Whole numbers arrive as numbers, so ask for a log id as text. */
export type Rows = <Row>(query: SQL) => Promise<Row[]>;

/** An open transaction on the copy. */
export type Workspace = {
  rows: Rows;
  /** Lends a path that DuckDB may read and write, and removes whatever is there afterwards. */
  withFile: <Result>(use: (path: string) => Promise<Result>) => Promise<Result>;
};

export type Engine = {
  /** One reader's questions. They are cancelled when `signal` aborts. */
  reader: (signal?: AbortSignal) => Rows;
  write: <Result>(work: (workspace: Workspace) => Promise<Result>) => Promise<Result>;
  /** After an erasure: empties the write-ahead log, and removes the copies on this machine that no process is using. */
  purge: () => Promise<void>;
  close: () => Promise<void>;
};

/** What every question takes. */
export type Copy = {
  rows: Rows;
  timeZone: string;
  /** The rollups hold every day before this time. */
  rolledUntil: number;
  /** Every cohort that has a message. */
  cohorts: string[];
};
