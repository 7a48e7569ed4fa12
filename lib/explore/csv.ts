import type { CsvValue } from "@/lib/csv";
import type { ExploreReport } from "@/lib/explore/report";

/** The rows, under the names that addresses and commands use. */
export function exploreCsv({ by, measure, rows, previous }: ExploreReport): CsvValue[][] {
  const head = [...by, "measure", "value", "low", "high", "players", "differs", "note"];
  return [
    previous ? [...head, "previous"] : head,
    ...rows.map((row) => [
      ...by.map((dimension) => row.key[dimension] ?? "(other)"),
      measure.name,
      row.value,
      row.interval?.[0],
      row.interval?.[1],
      row.players,
      row.differs,
      row.reason,
      ...(row.previous ? [row.previous.value] : []),
    ]),
  ];
}
