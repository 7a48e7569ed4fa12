import Table from "cli-table3";
import type { Progress } from "@/server/progress";

export const SIMULATED = "SIMULATED DATA";

const PROGRESS_EVERY_MS = 1_000;
let lastProgressAt = 0;

/** On standard error: one line that updates on a terminal, and at most a line a second elsewhere. */
export const showProgress: Progress = (task, done, total): void => {
  const finished = done >= total;
  const line = `${task}: ${finished ? 100 : Math.floor((100 * done) / total)}%`;
  if (process.stderr.isTTY) process.stderr.write(`\r${line}${finished ? "\n" : ""}`);
  else if (finished || Date.now() - lastProgressAt >= PROGRESS_EVERY_MS) {
    lastProgressAt = Date.now();
    console.error(line);
  }
};

/** Stored text could otherwise drive the terminal. */
function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, "\uFFFD");
}

/** The first column is aligned left, the others right. */
export function textTable(head: string[], rows: string[][]): string {
  const table = new Table({
    head,
    colAligns: head.map((_, column) => (column === 0 ? "left" : "right")),
    style: { head: [], border: [], compact: true },
  });
  table.push(...rows.map((row) => row.map(printable)));
  return table.toString();
}

/** Prints a report as JSON, or as the paragraphs that `describe` makes of it. */
export function printReport<Report>(
  report: Report,
  json: boolean | undefined,
  describe: (report: Report) => string[],
): void {
  console.log(
    json ? JSON.stringify(report, null, 2) : printable(describe(report).filter(Boolean).join("\n\n")),
  );
}

/** One line of those facts that apply. */
export function factLine(facts: unknown[]): string {
  return facts.filter(Boolean).join(" · ");
}
