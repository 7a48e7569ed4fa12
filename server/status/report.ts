import { recordsOfGate } from "@/db/decisions/records";
import { activePlayers } from "@/db/population/present";
import { countOverSafetyLimit } from "@/db/population/tallies";
import { takenSteps } from "@/db/rollouts/taken-steps";
import { DECISION_LABELS, type DecisionDocument, recordHref } from "@/lib/decisions/record";
import type { Finding } from "@/lib/findings/finding";
import { GATES, type Gate } from "@/lib/gates/gates";
import { lowerFirst } from "@/lib/phrases";
import { attemptInForce, latestAttempts } from "@/lib/rollouts/lifecycle/attempts";
import { rolloutHref } from "@/lib/rollouts/rollout";
import { type RolloutSummary, summariseRollout } from "@/lib/rollouts/summary";
import { assessProject, type StatusInputs } from "@/lib/status/assess";
import { type DatedStatement, figureChanges, recentEvents } from "@/lib/status/changes";
import type { GateSummary, ProjectStatus, Statement, StatusReport } from "@/lib/status/report";
import { dayOf } from "@/lib/time/period";
import { DAY_MS } from "@/lib/time/units";
import { firingAlerts } from "@/server/alerts/report";
import type { Context } from "@/server/context";
import { cached, type Sources } from "@/server/copy/cache";
import { allFindings } from "@/server/findings/findings";
import { readShadowSummaries } from "@/server/gates/measure-shadow";
import { gateReport } from "@/server/gates/report";
import { overviewFigures } from "@/server/overview/report";
import { readSources, resultsOf } from "@/server/rollouts/results";
import { type PeriodView, scopeOf } from "@/server/summaries/scope";
import { readStatus } from "@/server/summaries/status";

async function latestDecision({ db }: Context, gate: Gate): Promise<GateSummary["decision"]> {
  const { stored } = await db.read("latest decision", (tx) =>
    recordsOfGate(tx, gate, { limit: 1, offset: 0 }),
  );
  if (!stored[0]) return null;
  const { id, decision, signedAt }: DecisionDocument = JSON.parse(stored[0].document);
  return { id, decision, signedAt };
}

async function begunRollouts(context: Context): Promise<RolloutSummary[]> {
  const sources = await readSources(context);
  const begun = latestAttempts(sources.attempts)
    .flatMap(({ phase }) => attemptInForce(sources.attempts, phase) ?? [])
    .filter(({ status }) => status !== "draft");
  return Promise.all(
    begun.map(async (rollout) => summariseRollout(await resultsOf(context, rollout, sources))),
  );
}

async function readSafety({ context, copy }: Sources): Promise<StatusInputs["safety"]> {
  const active = await activePlayers(copy, context.now());
  return { window: active.window, ...(await countOverSafetyLimit(copy, active)) };
}

async function readInputs(
  sources: Sources,
): Promise<Pick<StatusInputs, "gates" | "rollouts" | "findings" | "safety">> {
  const { context } = sources;
  const [overview, rollouts, safety] = await Promise.all([
    overviewFigures(context, {}),
    begunRollouts(context),
    readSafety(sources),
  ]);
  const gates = await Promise.all(
    GATES.map(async (gate) => ({
      report: gate === 1 ? overview.gate : await gateReport(context, gate, {}),
      decision: await latestDecision(context, gate),
    })),
  );
  return { gates, rollouts, findings: overview.findings, safety };
}

/** Without `findings`, it has the first few, which cost little. */
export async function projectStatus(context: Context, findings?: Finding[]): Promise<ProjectStatus> {
  const status = await readStatus(context);
  const [inputs, alerts] = await Promise.all([
    cached(context, ["project status"], readInputs, status),
    firingAlerts(context),
  ]);
  return assessProject({
    ...inputs,
    ...(findings && { findings }),
    alerts,
    status,
    today: dayOf(context.now(), status.timeZone),
  });
}

async function weekInFigures(sources: Sources): Promise<Statement[]> {
  const { present, previous } = scopeOf(sources, { range: "7d", compare: "previous" });
  const [week, before] = await Promise.all([
    readShadowSummaries(sources.copy, present),
    readShadowSummaries(sources.copy, previous as PeriodView),
  ]);
  return figureChanges(week, before);
}

/** Without anyone's reasons, which are free text and may name a player. */
async function readEvents(
  { db }: Context,
  { gates, rollouts, status }: ProjectStatus,
): Promise<DatedStatement[]> {
  const steps = await Promise.all(
    rollouts.map(({ phase }) => db.read("rollout steps", (tx) => takenSteps(tx, { phase }))),
  );
  return [
    ...steps.flat().map(({ at, phase, summary }) => ({
      at,
      text: `Phase ${phase}: ${lowerFirst(summary)}`,
      href: rolloutHref(phase),
    })),
    ...gates.flatMap(({ gate, decision }) =>
      decision
        ? {
            at: Date.parse(decision.signedAt),
            text: `Gate ${gate} was signed “${DECISION_LABELS[decision.decision]}”`,
            href: recordHref(decision.id),
          }
        : [],
    ),
    ...status.releases.map(({ name, at }) => ({ at, text: `Release ${name} went out`, href: "/releases" })),
  ];
}

export async function statusReport(context: Context): Promise<StatusReport> {
  const [project, figures] = await Promise.all([
    // The status is posted outside, where erasure could not reach a player's id.
    allFindings(context, {}).then((all) =>
      projectStatus(
        context,
        all.filter(({ kind }) => kind !== "account"),
      ),
    ),
    cached(context, ["week in figures"], weekInFigures),
  ]);
  const now = context.now();
  const events = (await readEvents(context, project)).filter(({ at }) => at <= now);
  return {
    ...project,
    changes: [...figures, ...recentEvents(events, now - 7 * DAY_MS, project.status.timeZone)],
  };
}
