import { sql } from "drizzle-orm";
import { MIN_RANKED_PAIRS, reachedBy, thresholdSets } from "@/db/agreement/players";
import { answerOf } from "@/db/copy/ask";
import { momentsOf } from "@/db/copy/columns";
import type { Copy } from "@/db/copy/copy";
import { tableOf } from "@/db/copy/sql";
import { METRICS } from "@/lib/game";
import type { View } from "@/lib/query/view";
import { type Choice, QUOTAS, type Subject } from "@/lib/reviews/choose";

type Search = { rated: Subject[]; seed: number; draws: number };

/** `shuffled` holds the first of all who have a pair in a chapter, in a random order. */
export type Candidates = { extremes: Choice[]; shuffled: Subject[] };

/** For each chapter, the widest threshold disagreements and the largest divergences that nobody has rated. */
export async function caseCandidates(
  copy: Copy,
  view: View,
  { rated, seed, draws }: Search,
): Promise<Candidates> {
  const totals = answerOf(copy, {
    view,
    by: ["player", "chapter"],
    aggregates: ["reached", ...momentsOf(METRICS, ["pairs", "absolute"])],
  });
  const { premature, missed } = thresholdSets(view);
  const gaps = METRICS.map(
    (metric) => `if(${metric}_pairs >= ${MIN_RANKED_PAIRS}, ${metric}_absolute / ${metric}_pairs, null)`,
  );
  const [found] = await copy.rows<Candidates>(sql`
    with played as materialized (
      select userId, totals.chapter,
             case when ${premature} > 0 then 'premature' when ${missed} > 0 then 'missed'
                  -- Far-apart scorers usually disagree on the threshold too, and would crowd out the single metrics.
                  when xor(${reachedBy("deterministic", view)}, ${reachedBy("bayesian", view)}) & (1 << totals.chapter) = 0
                  then 'divergence' end as kind,
             if(kind = 'divergence', greatest(${sql.raw(gaps.join())}), composite_absolute / composite_pairs) as gap
      from ${totals} totals join players using (player)
      where totals.chapter > 0 and ${sql.raw(METRICS.map((metric) => `${metric}_pairs`).join(" + "))} > 0)
    select array(
             select {userId: userId, chapter: chapter, reason: if(kind = 'divergence', kind, 'threshold')}
             from played anti join ${tableOf(rated, { userId: "uuid", chapter: "tinyint" })} using (userId, chapter)
             where kind is not null and gap > 0
             qualify row_number() over (partition by chapter, kind order by gap desc, userId)
                     <= if(kind = 'divergence', ${QUOTAS.divergence}, ${QUOTAS.threshold})
             order by chapter, kind desc, gap desc, userId) as extremes,
           array(select {userId: userId, chapter: chapter} from played
                 order by md5_number(concat(userId, chapter, ${seed})) limit ${draws}) as shuffled`);
  return found as Candidates;
}
