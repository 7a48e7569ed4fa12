import type { Copy } from "@/db/copy/copy";
import { differencesText, explanationAnswer } from "@/lib/explore/answer";
import { compareRows, FALSE_CLAIMS } from "@/lib/explore/compare";
import { canSplit, type ExploreQuery } from "@/lib/explore/question";
import type { Driver, ExploreReport, MeasureBrief } from "@/lib/explore/report";
import { asSentence } from "@/lib/phrases";
import { DIMENSION_NAMES } from "@/lib/query/dimensions";
import { viewHref } from "@/lib/view";
import { keptIfCostly, type Sources } from "@/server/copy/cache";
import { type Asked, labelsOf, type Measured, rowsReader, splitsOf } from "@/server/explore/measure-by";

type Subject = { query: ExploreQuery; brief: MeasureBrief; overall: Measured["overall"] };
type Explanation = NonNullable<ExploreReport["explanation"]>;

/** Tries each dimension alone, and allows for how many were tried. */
async function tryEach(copy: Copy, asked: Asked, { query, brief, overall }: Subject): Promise<Explanation> {
  const { measure, view } = asked;
  const dimensions = DIMENSION_NAMES.filter(
    (name) => !measure.total && !measure.builtOn?.includes(name) && canSplit(query, name),
  );
  const read = await rowsReader(copy, asked);
  const tried = [];
  // One at a time, so that other readers' questions get their turns in between.
  for (const dimension of dimensions) {
    const splits = await splitsOf(copy, view, [dimension]);
    tried.push({ dimension, splits, ...compareRows(measure, await read(splits), overall.players) });
  }
  const tests = tried.filter(({ p }) => p !== null).length;
  const drivers = tried.map(({ dimension, splits, compared, p, contrasts, spread }): Driver => {
    const apart = [...contrasts].flatMap(([{ key, value }, contrast]) =>
      contrast.p * tests < FALSE_CLAIMS
        ? {
            labels: labelsOf(splits, key),
            value,
            differs: contrast.higher ? ("higher" as const) : ("lower" as const),
          }
        : [],
    );
    const otherwise = p === null ? "fewer than two groups to compare" : "no clear difference";
    return {
      dimension,
      matters: apart.length > 0,
      compared,
      spread,
      p: p === null ? null : Math.min(1, p * tests),
      finding: asSentence(differencesText(apart, brief, overall.value) || otherwise),
      href: viewHref("/explore", query, { by: dimension, explain: undefined }),
    };
  });
  drivers.sort((a, b) => Number(b.matters) - Number(a.matters) || b.spread - a.spread);
  return { answer: explanationAnswer(drivers, brief), drivers };
}

export function explain({ context, copy }: Sources, asked: Asked, subject: Subject): Promise<Explanation> {
  return keptIfCostly(context, ["explanation", subject.query], () => tryEach(copy, asked, subject));
}
