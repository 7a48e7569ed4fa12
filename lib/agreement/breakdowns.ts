import { type Cube, sampleIn } from "@/lib/agreement/cube";
import { estimateFigure } from "@/lib/agreement/estimate-figure";
import type { AgreementReport, Breakdown } from "@/lib/agreement/report";
import { CHAPTERS, EXPERIENCE_BANDS, METRICS, UNKNOWN_CHAPTER } from "@/lib/game";
import { recordOf } from "@/lib/records";
import type { PlayerFilter } from "@/lib/summaries/player-totals";
import { matches } from "@/lib/summaries/slice";

function breakDown<Row extends PlayerFilter>(cube: Cube, rows: Row[]): (Row & { metrics: Breakdown })[] {
  return rows
    .filter((row) => cube.cells.some((cell) => matches(cell, row)))
    .map((row) => ({
      ...row,
      metrics: recordOf(METRICS, (metric) => {
        const sample = sampleIn(cube, { ...row, metric });
        return {
          pairs: sample.total.pairs,
          bias: estimateFigure(sample, "bias"),
          mae: estimateFigure(sample, "mae"),
        };
      }),
    }));
}

export function agreementBreakdowns(cube: Cube): Pick<AgreementReport, "byChapter" | "byExperience"> {
  const experiences = [...EXPERIENCE_BANDS.map((band) => band.id), "unknown" as const];
  return {
    byChapter: breakDown(
      cube,
      [...CHAPTERS, UNKNOWN_CHAPTER].map((chapter) => ({ chapter })),
    ),
    byExperience: breakDown(
      cube,
      experiences.map((experience) => ({ experience })),
    ),
  };
}
