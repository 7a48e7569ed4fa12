import { formatCount, plural } from "@/lib/format";
import { CHOICE_NAMES } from "@/lib/transfer/conventions";
import {
  type ImportSummary,
  OUTCOMES,
  type Problem,
  type RowOutcome,
  type Tally,
} from "@/lib/transfer/summary";

const OUTCOME_LABELS: Record<RowOutcome, string> = {
  added: "New",
  updated: "Newer than the stored row",
  unchanged: "Already stored",
  kept: "Left out for a stored or newer row that differs",
  repeated: "Repeated in the file",
  rejected: "Rejected",
};

/** What an absent column means, where that is more than an empty value. */
const STAND_INS: Record<string, string> = {
  id: "With no id, a row is recognised by its player, time and message.",
  updated_at: "With no updated_at, a state dates from its meta.last_updated, or else from now.",
  assigned_at: "With no assigned_at, an assignment starts now, and earlier messages count as unassigned.",
  user_id: "With no user_id, each value is about the whole game.",
  phase: "With no phase, it is taken from the cohorts' names, or else is 2.",
};

const BY_HAND =
  "These players count as placed by hand, as of now: the rollout's results leave them out, and assigned_at is not used.";

export function headline({ status, table, fileName, rows, outcomes, digest }: ImportSummary): string {
  const { added, updated, kept, rejected } = outcomes;
  if (status === "refused") {
    const stopped = digest ? "" : " Reading stopped there.";
    return `Nothing was imported: ${plural(rejected.rows, "row")} of ${fileName} must be corrected first.${stopped}`;
  }
  const counts = `${formatCount(added.rows)} added, ${formatCount(updated.rows)} updated`;
  const taken = kept.rows > 0 ? `${formatCount(rows - kept.rows)} of ` : "";
  const rival = table === "log" ? "the stored log" : "a newer row";
  const leftOut = kept.rows > 0 ? ` Left out for differing from ${rival}: ${plural(kept.rows, "row")}.` : "";
  return status === "imported"
    ? `Imported ${taken}${plural(rows, "row")} of ${fileName} into ${table}: ${counts}.${leftOut}`
    : `Dry run of ${plural(rows, "row")} of ${fileName}: ${table} would have ${counts}.${leftOut} Nothing was changed.`;
}

/** Such as "lines 2–5, 9, …". */
function positionsOf({ rows, firstPositions }: Tally, unit: ImportSummary["unit"]): string {
  const runs: number[][] = [];
  for (const position of firstPositions) {
    if (runs.at(-1)?.at(-1) === position - 1) runs.at(-1)?.push(position);
    else runs.push([position]);
  }
  const spelled = runs.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(", ")));
  return `${unit}${rows === 1 ? "" : "s"} ${spelled.join(", ")}${rows > firstPositions.length ? ", …" : ""}`;
}

export function outcomeRows({
  outcomes,
  unit,
}: ImportSummary): { label: string; rows: number; where: string }[] {
  return OUTCOMES.filter((outcome) => outcomes[outcome].rows > 0).map((outcome) => ({
    label: OUTCOME_LABELS[outcome],
    rows: outcomes[outcome].rows,
    where: positionsOf(outcomes[outcome], unit),
  }));
}

export function describeProblem(
  { line, position, column, message }: Problem,
  unit: ImportSummary["unit"],
): string {
  const place = [`Line ${line}`, unit === "record" && `record ${position}`, column && `column ${column}`];
  return `${place.filter(Boolean).join(", ")}: ${message}.`;
}

/** Everything that the import assumed or passed over. */
export function notesOn(summary: ImportSummary): string[] {
  const { extraColumns, absentColumns, conventions, zonelessTimes, skippedLines, strangers, importedBefore } =
    summary;
  const unusual = Object.values(conventions).filter((choice) => choice && choice !== "point");
  const absent = summary.rows > 0 ? absentColumns : [];
  return [
    summary.table === "log" &&
      summary.outcomes.kept.rows > 0 &&
      "A stored log row is never changed, so the figures keep its old values. To use the new ones, import the log into a clean data folder.",
    importedBefore && `This very file was imported before, on ${importedBefore.slice(0, 10)}.`,
    zonelessTimes > 0 && `${plural(zonelessTimes, "time")} with no zone: read in ${summary.timeZone}.`,
    unusual.length > 0 && `Read with ${unusual.map((choice) => CHOICE_NAMES[choice]).join(" and ")}.`,
    extraColumns.length > 0 && `Extra columns, not imported: ${extraColumns.join(", ")}.`,
    absent.length > 0 && `Columns that the file lacks: ${absent.join(", ")}.`,
    ...(summary.attached ? [BY_HAND] : absent.map((column) => STAND_INS[column])),
    skippedLines > 0 && `${plural(skippedLines, "line")} with no row, such as a title or a blank: skipped.`,
    strangers.rows > 0 &&
      `Unknown players, with no state or log row yet, count as having sent nothing: ${positionsOf(strangers, summary.unit)}.`,
  ].filter((note) => typeof note === "string");
}
