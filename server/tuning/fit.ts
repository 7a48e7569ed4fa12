import { range, sum } from "d3-array";
import { readCube } from "@/db/agreement/read-cube";
import type { Copy } from "@/db/copy/copy";
import { readMarginTallies } from "@/db/tuning/peaks";
import { UserError } from "@/lib/errors";
import { STATE_METRICS } from "@/lib/game";
import type { View } from "@/lib/query/view";
import { withoutChange } from "@/lib/tuning/comparison";
import { fitAdjustments } from "@/lib/tuning/fit-adjustments";
import { fitMargins, type MarginTally, missedWithoutMargin } from "@/lib/tuning/margins";
import type { FitOptions, FitReport } from "@/lib/tuning/report";
import type { Scenario } from "@/lib/tuning/scenario";
import { describeScenario, fitAnswer } from "@/lib/tuning/wording";
import type { Filters } from "@/lib/view";
import type { Context } from "@/server/context";
import { cachedReport, type Sources } from "@/server/copy/cache";
import { scopeOf } from "@/server/summaries/scope";
import { refuseOtherMeasures, rescore } from "@/server/tuning/report";

const FOLDS = 5;

/** Fit `n` leaves out fold `n`. The last leaves out nobody, and is the one proposed. */
const FITS = range(FOLDS + 1);

async function fitGap(copy: Copy, view: View): Promise<Scenario[]> {
  const cube = await readCube(copy, view, { metrics: STATE_METRICS, cohorts: [] });
  return FITS.map((fit) => {
    const adjustments = fitAdjustments(cube, (group) => group % FOLDS !== fit);
    return adjustments.length > 0 ? { adjustments } : {};
  });
}

/** Gives each fit its margins, and keeps its adjustments only if they help. */
async function fitPremature(
  copy: Copy,
  view: View,
  adjusted: Scenario[],
  asked: number | undefined,
): Promise<{ fits: Scenario[]; maxMissed: number }> {
  const [logged = [], ...rescored] = await readMarginTallies(copy, view, adjusted, FOLDS);
  const maxMissed = asked ?? missedWithoutMargin(logged);
  const missable = (tallies: MarginTally[]): number =>
    sum(tallies, ({ outcome, cases }) => (outcome === "missed" ? cases : 0));
  const fits = adjusted.map((scenario, fit) => {
    const [plain = [], tuned = []] = [logged, rescored[fit]].map((tallies) =>
      tallies?.filter(({ fold }) => fold !== fit),
    );
    // A count varies by about its square root, so aiming that far below keeps the cap for other players too.
    const cap = ((maxMissed - Math.sqrt(maxMissed)) * missable(plain)) / Math.max(1, missable(logged));
    const [without, withThem] = [fitMargins(plain, cap), fitMargins(tuned, cap)];
    const overCap = (each: typeof without): number => Math.max(0, each.missed - cap);
    const helps = (overCap(withThem) - overCap(without) || withThem.premature - without.premature) < 0;
    const { margins } = helps ? withThem : without;
    return { ...(helps ? scenario : {}), ...(margins && { margins }) };
  });
  return { fits, maxMissed };
}

async function build(
  sources: Sources,
  filters: Filters,
  { aim = "gap", maxMissed: asked }: FitOptions,
): Promise<FitReport> {
  const [{ copy }, { scope, present }] = [sources, scopeOf(sources, filters)];
  const adjusted = await fitGap(copy, present.view);
  const { fits, maxMissed } =
    aim === "gap"
      ? { fits: adjusted, maxMissed: null }
      : await fitPremature(copy, present.view, adjusted, asked);
  const { comparison, judge } = await rescore(sources, present, fits.slice(0, FOLDS));

  const [, worst = 0] = comparison.change[aim === "gap" ? "mae" : "premature"].interval ?? [];
  const scenario = (worst < 0 && fits[FOLDS]) || {};
  const summary = describeScenario(scenario);
  const heldOut = summary.length > 0 ? comparison : withoutChange(comparison);
  const report = {
    ...scope,
    aim,
    maxMissed,
    scenario,
    summary,
    heldOut: { ...heldOut, criteria: judge(heldOut) },
  };
  return { answer: fitAnswer(report), ...report };
}

export async function fitReport(context: Context, filters: Filters, options: FitOptions): Promise<FitReport> {
  refuseOtherMeasures(filters);
  if (options.maxMissed !== undefined && options.aim !== "premature")
    throw new UserError("A cap on missed thresholds goes only with the aim premature.");
  return cachedReport(context, ["fit", filters, options], (sources) => build(sources, filters, options));
}
