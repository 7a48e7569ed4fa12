import { median } from "d3-array";
import { announce, type Bench, duration, type Line, times } from "@/bench/bench";
import { browserLines } from "@/bench/browser";
import { checkFigures } from "@/bench/check-figures";
import { commandLines, timeCommand } from "@/bench/commands";
import { askPostgres } from "@/bench/direct-sql";
import { addEvidence } from "@/bench/evidence";
import { diskLine, idleReadsLine, medianWrite, writeCostLine } from "@/bench/game-cost";
import { pageLines, type Timings, timePages } from "@/bench/pages";
import { openSite } from "@/bench/site";
import { soak } from "@/bench/soak";
import { startWriter } from "@/bench/writer";

const BACKFILL_TARGET = 2;

export type Measured = { rows: number; lines: Line[]; backfillMs: number; timings: Timings };

/** Everything at one size of the log. The baselines run last, on the very rows whose figures are then checked. */
export async function measureSize(bench: Bench, soakMinutes: number): Promise<Measured> {
  // Off, on, on, off, so that the machine's drift over the run favours neither.
  const writesOff = [await medianWrite(bench)];
  announce("First backfill");
  const backfillMs = await timeCommand(bench, "sync");
  const disk = await diskLine(bench);
  const evidence = await addEvidence(bench);

  const site = await openSite(bench);
  try {
    await site.caughtUp();
    const idle = await idleReadsLine(bench);
    const writesOn = [await medianWrite(bench)];

    announce("Pages, while the game writes");
    const writer = await startWriter(bench);
    const timings = await timePages(bench, site, evidence);
    const inBrowser = await browserLines(bench, site);
    if (soakMinutes > 0) announce("Twenty users");
    const underLoad = soakMinutes > 0 ? await soak(bench, site, soakMinutes) : [];
    const { lockWaits } = await writer.stop();
    await site.caughtUp();

    announce("Direct SQL");
    const direct = await askPostgres(bench);
    const figures = await checkFigures(site, direct);
    writesOn.push(await medianWrite(bench));
    await site.stop();
    writesOff.push(await medianWrite(bench));
    announce("Commands");
    const ratio = backfillMs / (direct.ms.agreement ?? 0);
    const lines = [
      ...pageLines(timings, direct),
      figures,
      {
        name: "First backfill, against one direct /agreement",
        measured: duration(backfillMs),
        against: times(ratio),
        target: times(BACKFILL_TARGET),
        met: ratio <= BACKFILL_TARGET,
      },
      disk,
      writeCostLine(writesOff, writesOn, lockWaits),
      idle,
      ...underLoad,
      ...inBrowser,
      ...(await commandLines(bench, direct)),
    ];
    return { rows: bench.rows, lines, backfillMs, timings };
  } finally {
    await site.stop();
  }
}

/** How the largest size compares with the smallest. */
export function growthLines(small: Measured, large: Measured): Line[] {
  const line = (name: string, ratio: number, target: number): Line => ({
    name,
    measured: times(ratio),
    target: times(target),
    met: ratio <= target,
  });
  return [
    ...Object.entries(large.timings.fresh).map(([name, ms]) =>
      line(name, (median(ms) ?? 0) / (median(small.timings.fresh[name] ?? []) ?? 0), 12),
    ),
    line("First backfill", large.backfillMs / small.backfillMs, 12),
  ];
}
