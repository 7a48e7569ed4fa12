import { type SQL, sql } from "drizzle-orm";
import { instant, onlyRow, rows, type Tx } from "@/db/database";
import type { Traffic } from "@/lib/rollouts/plan";
import type { Rollout } from "@/lib/rollouts/rollout";

type Audience = Pick<Rollout, "phase" | "eligibility" | "startedAt" | "afterEntry">;

function inChapters({ chapters }: Audience["eligibility"]): SQL {
  if (chapters.length === 0) return sql`true`;
  return sql`state.state_json #> '{meta,chapter}' = any(${sql.param(chapters.map(String))}::jsonb[])`;
}

/** Archiving stamps a state as updated, so an archived player is active only with a message. */
function isActive({ activeWithinDays }: Audience["eligibility"]): SQL {
  if (activeWithinDays === null) return sql`true`;
  const since = sql`now() - make_interval(days => ${activeWithinDays})`;
  return sql`case when state.state_json -> 'archived' = 'true'
    then exists (select from bayesian_shadow_log log where log.user_id = state.user_id and log."timestamp" >= ${since})
    else state.updated_at >= ${since} end`;
}

/** Eligible players who have not yet been in this attempt, with their present assignment as `game`. */
function eligible({ phase, eligibility, startedAt, afterEntry }: Audience): SQL {
  const start = startedAt === null ? sql`now()` : instant(startedAt);
  return sql`
    bayesian_states state left join bayesian_ab_assignments game using (user_id)
    where ${inChapters(eligibility)} and ${isActive(eligibility)}
      and ${eligibility.newPlayersOnly ? sql`state.created_at >= ${start}` : sql`true`}
      and not exists (select from shadowboard.assignment_history entry
                      where entry.user_id = state.user_id and entry.phase = ${phase} and entry.id > ${afterEntry})`;
}

function isHeld(heldPhases: number[]): SQL {
  return sql`coalesce(game.phase = any(${sql.param(heldPhases)}::int[]), false)`;
}

/** `updatedSince` narrows the search to recent players, whom an index finds. */
export function candidatesFor(
  tx: Tx,
  audience: Audience,
  heldPhases: number[],
  updatedSince?: number,
): Promise<{ userId: string; isHeld: boolean }[]> {
  return rows(
    tx,
    sql`select user_id as "userId", ${isHeld(heldPhases)} as "isHeld" from ${eligible(audience)}
        ${updatedSince === undefined ? sql`` : sql`and state.updated_at >= ${instant(updatedSince)}`}`,
  );
}

const ARRIVAL_DAYS = 14;

/** Every new player begins in chapter 1, wherever they are by now. */
export function trafficFor(tx: Tx, audience: Audience, heldPhases: number[]): Promise<Traffic> {
  return onlyRow(
    tx,
    sql`
      select count(*) filter (where not ${isHeld(heldPhases)})::int as free,
             count(*) filter (where ${isHeld(heldPhases)})::int as held,
             (select count(*)::float8 / ${ARRIVAL_DAYS} from bayesian_states state
              where state.created_at >= now() - make_interval(days => ${ARRIVAL_DAYS})
                and ${audience.eligibility.chapters.includes(1) ? sql`true` : inChapters(audience.eligibility)}) as "arrivalsPerDay"
      from ${eligible(audience)}`,
  );
}
