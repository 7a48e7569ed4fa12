import type { Copy } from "@/db/copy/copy";
import { readOwnValues } from "@/db/explore/distribution";
import { readLatencyCounts } from "@/db/latency/percentiles";
import { exploreAnswer, splitText } from "@/lib/explore/answer";
import { estimateCell } from "@/lib/explore/cells";
import { compareRows, FALSE_CLAIMS } from "@/lib/explore/compare";
import { rowFilters, rowLinks, type Split } from "@/lib/explore/links";
import type { Measure, MeasureName } from "@/lib/explore/measures";
import { dimensionsIn, type ExploreQuery, parseExploreQuery } from "@/lib/explore/question";
import type { Distribution, ExploreReport, ExploreRow, MeasureBrief } from "@/lib/explore/report";
import type { RawFilters } from "@/lib/filters";
import { formatCount, plural } from "@/lib/format";
import type { Metric } from "@/lib/game";
import { latencyHistogram } from "@/lib/latency/histogram";
import { messagesHref } from "@/lib/messages/selection";
import { playersHref } from "@/lib/players/href";
import { DIMENSIONS } from "@/lib/query/dimensions";
import { type Estimate, MIN_PLAYERS } from "@/lib/stats/estimate";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { explain } from "@/server/explore/explain";
import {
  type Asked,
  extentOf,
  knownMeasures,
  labelsOf,
  type Measured,
  measureBy,
  measureName,
  measureNamed,
} from "@/server/explore/measure-by";
import { scopeOf } from "@/server/summaries/scope";

function briefOf(name: string, measure: Measure, metric?: Metric): MeasureBrief {
  const { label, family, definition, format, scored, total, rate, cases } = measure;
  const title = scored && metric && metric !== "composite" ? `${label} in ${metric}` : label;
  return { name, title, label, family, definition, format, scored, total, rate, cases };
}

export async function listMeasures(context: Context): Promise<MeasureBrief[]> {
  return [...(await knownMeasures(context))].map(([name, measure]) => briefOf(name, measure));
}

async function readDistribution(
  copy: Copy,
  { measure, view, metric = "composite" }: Asked,
  name: string,
  filters: Filters,
): Promise<Distribution | null> {
  const source = measure.source(metric);
  if (source.of === "latency") {
    const bins = latencyHistogram(await readLatencyCounts(copy, view)).map((bin) => ({
      ...bin,
      href: messagesHref(filters, { show: "latency", least: bin.from, below: bin.to }),
    }));
    return { of: "messages", bins };
  }
  const bins = (source.of === "players" ? await readOwnValues(copy, source, view) : []).map(
    ({ least, below, ...bin }) => ({
      ...bin,
      href: playersHref(filters, { compare: undefined, countedIn: name as MeasureName, least, below }),
    }),
  );
  return bins.length > 0 ? { of: "players", bins } : null;
}

const STILL_READING = "The log is still being read, so these figures cover only its newest part.";

function caveatsOf({ splits, rows }: Measured): string[] {
  const cuts = splits.flatMap(({ dimension, kept }) => {
    const rest = DIMENSIONS[dimension].overlaps ? "are left out" : "are taken together as Other";
    return kept
      ? `Only the ${kept.length} values of ${splitText([dimension])} with the most messages are told apart. The rest ${rest}.`
      : [];
  });
  const small =
    splits.length > 0 ? rows.filter(({ players }) => players > 0 && players < MIN_PLAYERS).length : 0;
  const few = `${formatCount(small)} of ${plural(rows.length, "group")} ${small === 1 ? "has" : "have"} fewer than ${MIN_PLAYERS} players, too few for an interval or a comparison.`;
  return small > 0 ? [...cuts, few] : cuts;
}

type Found = Estimate & { key?: Measured["rows"][number]["key"]; players: number };

function figuresOf({ value, interval, reason, players }: Found): Estimate & { players: number } {
  return { value, interval, reason, players } as Estimate & { players: number };
}

async function build(sources: Sources, query: ExploreQuery): Promise<ExploreReport> {
  const [{ context, copy }, { measure: given, by: _by, explain: _explain, ...filters }] = [sources, query];
  const known = await knownMeasures(context);
  const [measure, name] = [measureNamed(known, given), measureName(known, given)];
  const [brief, by] = [briefOf(name, measure, filters.metric), dimensionsIn(query)];
  const { scope, present, previous } = scopeOf(sources, query, await extentOf(sources, measure));
  const asked = { measure, view: present.view, metric: filters.metric, by };
  const [measured, distribution] = await Promise.all([
    measureBy(copy, asked),
    by.length === 0 ? readDistribution(copy, asked, name, filters) : null,
  ]);
  const { players } = measured.overall;
  const [earlier, explanation] = await Promise.all([
    previous && measureBy(copy, { ...asked, view: previous.view, splits: measured.splits }),
    query.explain ? explain(sources, asked, { query, brief, overall: measured.overall }) : null,
  ]);

  const { compared, p, contrasts } = compareRows(measure, measured.rows, players);
  const before = new Map(earlier?.rows.map((row) => [JSON.stringify(row.key), row]));
  const rowOf = (
    found: Found,
    splits: Split[],
    then: Found | undefined,
    contrast?: { p: number; higher: boolean },
  ): ExploreRow => {
    const { key = [] } = found;
    return {
      key: Object.fromEntries(splits.map(({ dimension }, index) => [dimension, key[index]])),
      labels: labelsOf(splits, key),
      ...figuresOf(found),
      differs: contrast && contrast.p < FALSE_CLAIMS ? (contrast.higher ? "higher" : "lower") : null,
      links: rowLinks(name, measure, rowFilters(filters, splits, key)),
      previous: earlier && figuresOf(then ?? { ...estimateCell(measure, undefined), players: 0 }),
    };
  };
  const figures = {
    measure: brief,
    by,
    overall: rowOf(measured.overall, [], earlier?.overall),
    rows: measured.rows.map((row) =>
      rowOf(row, measured.splits, before.get(JSON.stringify(row.key)), contrasts.get(row)),
    ),
    comparison: { compared, p, clear: p !== null && p < FALSE_CLAIMS },
  };
  return {
    answer: exploreAnswer(figures),
    ...scope,
    ...figures,
    caveats: [...(scope.status.backfill ? [STILL_READING] : []), ...caveatsOf(measured)],
    distribution,
    explanation,
    previous: previous ? { period: previous.period } : null,
  };
}

export async function exploreReport(context: Context, raw: RawFilters): Promise<ExploreReport> {
  const query = parseExploreQuery(raw);
  return cachedReport(context, ["explore", query], (sources) => build(sources, query));
}
