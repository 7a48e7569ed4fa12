import { type Assessment, type State, stateAgainst, unknown } from "@/lib/alerts/alert";
import { type Rule, WINDOWS } from "@/lib/alerts/rule";
import { type Cell, estimateCell, totalOf } from "@/lib/explore/cells";
import { MEASURES, type Measure, type Sums } from "@/lib/explore/measures";
import { formatAs, formatInterval, plural } from "@/lib/format";
import { type Interval, MIN_PLAYERS } from "@/lib/stats/estimate";
import { wilsonInterval } from "@/lib/stats/wilson";

/** The sum that counts a measure's observations, for those which the minimum sample applies to. */
function sampleOf({ family, label }: Measure): [sum: string, noun: string] | undefined {
  if (family === "Agreement") return ["pairs", "message"];
  if (family === "Latency") return ["trials", "timed message"];
  return label === MEASURES.surprise.label ? ["bottom", "surprise"] : undefined;
}

/** A critical estimate fires only when its whole interval is past the limit. */
function stateOf({ side, threshold, level, measure }: Rule, value: number, interval: Interval | null): State {
  const sign = side === "above" ? 1 : -1;
  const isBounded = measure.format === "share" || measure.format === "ratio";
  // A figure that ends at 1 must still be able to recover from just under it.
  const size = Math.abs(isBounded && side === "below" ? Math.min(threshold, 1 - threshold) : threshold);
  const state = stateAgainst(sign * value, sign * threshold, size);
  const isDoubtful = level === "critical" && interval?.some((end) => sign * end <= sign * threshold);
  return state === "firing" && isDoubtful ? "near" : state;
}

function judged(rule: Rule, value: number, interval: Interval | null, basis: string): Assessment {
  const [state, { format }] = [stateOf(rule, value, interval), rule.measure];
  const figure =
    formatAs(format, value) + (rule.measure.family === "Agreement" && format === "number" ? " points" : "");
  const isPast = rule.side === "above" ? value > rule.threshold : value < rule.threshold;
  const doubt = state === "near" && isPast ? ` The interval is not wholly ${rule.side} the limit.` : "";
  const range = interval ? ` (95% interval ${formatInterval(interval, format)})` : "";
  return { state, value, detail: `${figure}${range} ${basis}.${doubt}` };
}

/** A figure that the game worked out is taken at its word. A run of ones and zeros is a sample. */
function ofWholeGame(
  rule: Rule,
  value: number,
  { cases = 0, trials = 0, answers }: Sums,
  when: string,
): Assessment {
  const basis = `over ${plural(trials, "value")} ${when}`;
  if (!rule.measure.cases || answers !== trials) return judged(rule, value, null, basis);
  if (trials >= MIN_PLAYERS) return judged(rule, value, wilsonInterval(cases, trials), basis);
  return stateOf(rule, value, null) === "clear"
    ? judged(rule, value, null, basis)
    : unknown(`Needs ${MIN_PLAYERS} yes-or-no values ${when}.`);
}

/** Where a rule stands on one window's figures. The live check and the back-test share it. */
export function assessRule(
  rule: Rule,
  window: Rule["windows"][number],
  cell: Cell | undefined,
  minimumSample: number,
): Assessment {
  const { measure, level } = rule;
  const { value, interval, reason } = estimateCell(measure, cell);
  const when = window === "active" ? "at present" : `in ${WINDOWS[window]}`;
  // A count is no estimate.
  if (measure.total && value !== null) return judged(rule, value, null, when);
  if (!cell && measure.family === "Signals") return unknown(`${measure.label} has no value ${when}.`);
  const [sums, players] = [cell ? totalOf(cell) : {}, cell?.players ?? 0];
  if (sums.wholeGame && value !== null) return ofWholeGame(rule, value, sums, when);

  const sample = sampleOf(measure);
  const size = sample ? (sums[sample[0]] ?? 0) : players;
  // Latency is the server's, whoever's messages show it.
  const needsPlayers = level === "critical" || measure.family !== "Latency";
  if ((sample && size < minimumSample) || (needsPlayers && players < MIN_PLAYERS)) {
    const needs = [sample && plural(minimumSample, sample[1]), needsPlayers && `${MIN_PLAYERS} players`];
    return unknown(`Needs ${needs.filter(Boolean).join(" from ")} ${when}.`);
  }
  if (value === null) return unknown(`It has no value ${when}: ${reason}.`);
  if (!interval && level === "critical") return unknown(`It has no interval ${when}: ${reason}.`);
  return judged(rule, value, interval, `over ${plural(size, sample?.[1] ?? "player")} ${when}`);
}
