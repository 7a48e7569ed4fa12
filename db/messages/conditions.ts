import { and, type SQL, sql } from "drizzle-orm";
import { cohortInForce } from "@/db/assignments/cohort-in-force";
import { CHAPTERS, EXPERIENCE_BANDS, type Experience, type Metric, UNKNOWN_CHAPTER } from "@/lib/game";
import type { MessageFilters, MessageSelection } from "@/lib/messages/selection";
import { type Axis, DIFFERENCE_AXIS, MEAN_AXIS, SCORE_AXIS } from "@/lib/summaries/parts/grids";
import { type Exclusion, MAX_LATENCY_MS, MAX_SCORE } from "@/lib/summaries/reading";

// Conditions on `bayesian_shadow_log log` that pick the rows which the summaries counted.

const LATENCY = sql`log.bayesian_latency_ms`;

/** In Postgres, NaN is above every number. */
function usable(columns: SQL[], most: number): SQL {
  return sql.join(
    columns.map((column) => sql`${column} between 0 and ${most}::numeric`),
    sql` and `,
  );
}

function excluded(columns: SQL[], most: number, cause: Exclusion | undefined): SQL {
  const all = sql.join(columns, sql`, `);
  const actual = sql`case when num_nulls(${all}) > 0 then 'missing' when 'NaN' in (${all}) then 'notANumber' else 'outOfRange' end`;
  return sql`(${usable(columns, most)}) is not true and ${cause ? sql`${actual} = ${cause}` : sql`true`}`;
}

function inBin(value: SQL, { width }: Axis, edge: number): SQL {
  const isLast = edge + width === MAX_SCORE;
  return sql`${value} >= ${edge}::numeric and ${value} ${sql.raw(isLast ? "<=" : "<")} ${edge + width}::numeric`;
}

function inBand(experience: Experience): SQL {
  const band = EXPERIENCE_BANDS.find(({ id }) => id === experience);
  if (!band) return sql`(log.total_messages >= 1) is not true`;
  return sql`log.total_messages between ${band.first} and ${Math.min(band.last, 2 ** 31 - 1)}`;
}

function selected(selection: MessageSelection, metric: Metric): (SQL | undefined)[] {
  const [deterministic, bayesian] = [sql.raw(`log.det_${metric}`), sql.raw(`log.bay_${metric}`)];
  const isPair = usable([deterministic, bayesian], MAX_SCORE);
  const difference = sql`(${bayesian} - ${deterministic})`;

  switch (selection.show) {
    case "all":
      return [];
    case "pairs":
      return [isPair];
    case "excluded":
      return [excluded([deterministic, bayesian], MAX_SCORE, selection.cause)];
    case "experience":
      return [inBand(selection.experience), isPair];
    case "within":
      return [sql`abs${difference} < ${selection.points}`, isPair];
    case "beyond":
      return [sql`abs${difference} >= ${selection.points}`, isPair];
    case "scores":
      return [
        inBin(deterministic, SCORE_AXIS, selection.deterministic),
        inBin(bayesian, SCORE_AXIS, selection.bayesian),
      ];
    case "difference": {
      const mean = sql`(${bayesian} + ${deterministic}) * 0.5`;
      return [
        inBin(difference, DIFFERENCE_AXIS, selection.difference),
        selection.mean === undefined ? undefined : inBin(mean, MEAN_AXIS, selection.mean),
        isPair,
      ];
    }
    case "latency": {
      const below = selection.below === undefined ? undefined : sql`${LATENCY} < ${selection.below}::numeric`;
      return [sql`${LATENCY} >= ${selection.least ?? 0}::numeric`, below, usable([LATENCY], MAX_LATENCY_MS)];
    }
    case "excludedLatency":
      return [excluded([LATENCY], MAX_LATENCY_MS, selection.cause)];
  }
}

function inChapter(chapter: number): SQL {
  return chapter === UNKNOWN_CHAPTER
    ? sql`(log.chapter in ${CHAPTERS}) is not true`
    : sql`log.chapter = ${chapter}`;
}

export function messageConditions(
  { chapter, cohort, metric = "composite" }: MessageFilters,
  selection: MessageSelection,
): SQL | undefined {
  return and(
    ...selected(selection, metric),
    chapter === undefined ? undefined : inChapter(chapter),
    cohort === undefined
      ? undefined
      : sql`${cohortInForce(sql`log.user_id`, sql`log."timestamp"`)} = ${cohort}`,
  );
}
