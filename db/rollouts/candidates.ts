import { type SQL, sql } from "drizzle-orm";
import { instant, onlyRow, rows, type Tx } from "@/db/database";
import { isAwaited } from "@/db/erasure/hidden-players";
import { attemptOfRow } from "@/db/rollouts/present-assignments";
import { isListed } from "@/db/segments/stored-segments";
import { openTo } from "@/lib/rollouts/lifecycle/attempts";
import type { Traffic } from "@/lib/rollouts/plan";
import type { AttemptId, Rollout } from "@/lib/rollouts/rollout";

type Audience = Pick<Rollout, "phase" | "attempt" | "released" | "eligibility" | "startedAt" | "afterEntry">;

function inChapters({ chapters }: Audience["eligibility"]): SQL {
  if (chapters.length === 0) return sql`true`;
  return sql`state.state_json #> '{meta,chapter}' = any(${sql.param(chapters.map(String))}::jsonb[])`;
}

function inSegment({ segment }: Audience["eligibility"]): SQL {
  return segment === undefined ? sql`true` : isListed(segment, sql`state.user_id`);
}

/** Archiving stamps a state as updated, so an archived player is active only with a message. */
function isActive({ activeWithinDays }: Audience["eligibility"]): SQL {
  if (activeWithinDays === null) return sql`true`;
  const since = sql`now() - make_interval(days => ${activeWithinDays})`;
  return sql`case when state.state_json -> 'archived' = 'true'
    then exists (select from bayesian_shadow_log log where log.user_id = state.user_id and log."timestamp" >= ${since})
    else state.updated_at >= ${since} end`;
}

/**
 * Eligible players who have not yet been in this attempt, with their present assignment as `game`. One whose rows
 * are being reloaded waits, since an assignment may follow.
 */
function eligible({ phase, eligibility, startedAt, afterEntry }: Audience): SQL {
  const start = startedAt === null ? sql`now()` : instant(startedAt);
  return sql`
    bayesian_states state left join bayesian_ab_assignments game using (user_id)
    where ${inChapters(eligibility)} and ${isActive(eligibility)} and ${inSegment(eligibility)}
      and ${eligibility.newPlayersOnly ? sql`state.created_at >= ${start}` : sql`true`}
      and (game.user_id is not null or not ${isAwaited(sql`state.user_id`)})
      and not exists (select from shadowboard.assignment_history entry
                      where entry.user_id = state.user_id and entry.phase = ${phase} and entry.id > ${afterEntry})`;
}

/** A player is held unless their attempt is open to the audience, and also if placed in it by hand since it ended. */
function isHeld(audience: Audience, attempts: Rollout[]): SQL {
  const isFree = openTo(audience, attempts).map(
    ({ phase, attempt, lastEntry }) => sql`
      game.phase = ${phase} and ${attemptOfRow(attempts)} = ${attempt} and not exists (
        select from shadowboard.assignment_history entry
        where entry.user_id = game.user_id and entry.phase = ${phase} and entry.source = 'manual'
          and entry.id > ${lastEntry}
      )`,
  );
  return sql`not (${sql.join([sql`game.phase is null`, ...isFree], sql` or `)})`;
}

/** `from` is where the player is now, if they have a cohort. */
export type EligiblePlayer = {
  userId: string;
  from: (AttemptId & { cohort: string }) | null;
  isHeld: boolean;
};

/** `updatedSince` narrows the search to recent players, whom an index finds. */
export function candidatesFor(
  tx: Tx,
  audience: Audience,
  attempts: Rollout[],
  updatedSince?: number,
): Promise<EligiblePlayer[]> {
  return rows(
    tx,
    sql`select user_id as "userId", ${isHeld(audience, attempts)} as "isHeld",
               case when game.phase is not null then
                 json_build_object('phase', game.phase, 'attempt', ${attemptOfRow(attempts)}, 'cohort', game.cohort)
               end as "from"
        from ${eligible(audience)}
        ${updatedSince === undefined ? sql`` : sql`and state.updated_at >= ${instant(updatedSince)}`}`,
  );
}

const ARRIVAL_DAYS = 14;

/** Every new player begins in chapter 1, wherever they are by now. */
export function trafficFor(tx: Tx, audience: Audience, attempts: Rollout[]): Promise<Traffic> {
  return onlyRow(
    tx,
    sql`
      select count(*) filter (where not ${isHeld(audience, attempts)})::int as free,
             count(*) filter (where ${isHeld(audience, attempts)})::int as held,
             (select count(*)::float8 / ${ARRIVAL_DAYS} from bayesian_states state
              where state.created_at >= now() - make_interval(days => ${ARRIVAL_DAYS}) and ${inSegment(audience.eligibility)}
                and ${audience.eligibility.chapters.includes(1) ? sql`true` : inChapters(audience.eligibility)}) as "arrivalsPerDay"
      from ${eligible(audience)}`,
  );
}
