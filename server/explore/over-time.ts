import type { Copy } from "@/db/copy/copy";
import { cellReader } from "@/db/explore/read-cells";
import type { Cell } from "@/lib/explore/cells";
import { localTime, type Period, type Span } from "@/lib/time/period";
import type { Asked } from "@/server/explore/measure-by";

/** A measure's cell, if it has one, for each of these local hours or days. An hour that happens twice is taken as one. */
export async function cellsOverTime(
  copy: Copy,
  { measure, view, metric = "composite" }: Asked,
  unit: Period["unit"],
  spans: Span[],
): Promise<(Cell | undefined)[]> {
  const read = await cellReader(copy, measure.source(metric), view);
  const cells = await read(
    unit === "day" ? [{ dimension: "day" }] : [{ dimension: "day" }, { dimension: "hour" }],
  );
  const byKey = new Map(cells.map((cell) => [cell.key.join(), cell]));
  return spans.map(({ start }) => {
    const time = localTime(start, copy.timeZone);
    return byKey.get(unit === "day" ? time.toISODate() : `${time.toISODate()},${time.hour}`);
  });
}
