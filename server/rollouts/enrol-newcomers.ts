import { beginChange, databaseTime } from "@/db/rollouts/begin-change";
import { raiseRevision } from "@/db/summaries/sync-state";
import { isEnrolling } from "@/lib/rollouts/lifecycle/attempts";
import { hasEnded, type Rollout } from "@/lib/rollouts/rollout";
import { type Audit, isAuditDue } from "@/lib/summaries/audit-schedule";
import { MINUTE_MS } from "@/lib/time/units";
import { type Context, shared } from "@/server/context";
import { ROLLOUT_STEP } from "@/server/rollouts/apply-step";
import { planEnrolment, writeEnrolment } from "@/server/rollouts/enrolment";
import { readRollouts } from "@/server/rollouts/find";
import { listEligible } from "@/server/segments/eligible";

/** Covers a state that commits late, and a clock that differs from the database's. */
const OVERLAP_MS = 5 * MINUTE_MS;

type Looks = { lastAt: number; lastFull?: Audit; versions: string };

/** Looks without the lock first, because most of the time nobody is waiting. */
async function enrol(
  { db }: Context,
  rollouts: Rollout[],
  updatedSince: number | undefined,
): Promise<number> {
  const isAnyoneWaiting = await db.read("find newcomers", async (tx) => {
    for (const rollout of rollouts.filter(isEnrolling))
      if ((await planEnrolment(tx, rollout, rollouts, updatedSince)).joining.length > 0) return true;
    return false;
  });
  if (!isAnyoneWaiting) return 0;

  return db.write(
    "enrol newcomers",
    async (tx) => {
      const current = await beginChange(tx);
      let enrolled = 0;
      for (const rollout of current.filter(isEnrolling)) {
        const { joining } = await planEnrolment(tx, rollout, current, updatedSince);
        enrolled += await writeEnrolment(tx, joining, await databaseTime(tx));
      }
      return enrolled;
    },
    ROLLOUT_STEP,
  );
}

/** Enrols those who have played lately, and everyone else too after any step and as often as that is cheap. */
export async function enrolNewcomers(context: Context): Promise<number> {
  const rollouts = (await readRollouts(context)).attempts;
  // Drafts and paused rollouts too, since the server may start or resume one.
  await listEligible(
    context,
    rollouts.filter((rollout) => !hasEnded(rollout)),
  );
  if (!rollouts.some(isEnrolling)) return 0;

  const looks = shared(context, "enrolment", (): Looks => ({ lastAt: 0, versions: "" }));
  const versions = rollouts.map(({ phase, version }) => `${phase}.${version}`).join();
  const [at, started] = [context.now(), performance.now()];
  const isFull = versions !== looks.versions || isAuditDue(looks.lastFull, "inserts", at);
  const enrolled = await enrol(context, rollouts, isFull ? undefined : looks.lastAt - OVERLAP_MS);
  Object.assign(
    looks,
    { lastAt: at, versions },
    isFull && { lastFull: { at, tookMs: performance.now() - started } },
  );
  if (enrolled > 0) await context.db.write("raise revision", raiseRevision, ROLLOUT_STEP);
  return enrolled;
}
