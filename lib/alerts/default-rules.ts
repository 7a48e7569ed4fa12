import type { Rule } from "@/lib/alerts/rule";
import { MEASURES, type Measure, type PlayerSource, type Source } from "@/lib/explore/measures";
import { formatTick } from "@/lib/format";
import type { LimitName, Limits } from "@/lib/gates/limits";
import { signalMeasure } from "@/lib/signals/measure";
import { viewHref } from "@/lib/view";

type Default = Pick<Rule, "condition" | "level" | "href" | "measure"> &
  Partial<Pick<Rule, "side" | "windows" | "mayRollBack">> & {
    subject: string;
    unit?: string;
    limit: LimitName;
  };

const TIER_3: Measure = {
  ...MEASURES.surprise,
  source: (metric): Source => {
    const source = MEASURES.surprise.source(metric) as PlayerSource;
    return { ...source, sums: { ...source.sums, top: "tier_3" } };
  },
};

const LATENCY = { subject: "p99 latency", unit: " ms", measure: MEASURES.p99, href: "/latency?range=24h" };
const OF_STATES: Pick<Default, "href" | "windows"> = { href: "/population", windows: ["active"] };

function ofSignal(name: string): Pick<Default, "condition" | "measure" | "href"> {
  return {
    condition: name.replace("_", "-"),
    measure: signalMeasure(name),
    href: viewHref("/signals", { signal: name, range: "7d" }),
  };
}

const DEFAULTS: Default[] = [
  {
    condition: "mae",
    level: "critical",
    subject: "Composite average gap",
    unit: " points",
    measure: MEASURES.mae,
    href: "/agreement?range=24h",
    limit: "alertMae",
    mayRollBack: true,
  },
  { ...LATENCY, condition: "latency", level: "warning", limit: "alertP99Ms" },
  { ...LATENCY, condition: "latency-critical", level: "critical", limit: "alertCriticalP99Ms" },
  {
    ...OF_STATES,
    condition: "surprises",
    level: "warning",
    subject: "Tier-3 surprises",
    measure: TIER_3,
    limit: "alertTier3Share",
  },
  {
    ...OF_STATES,
    condition: "crises",
    level: "critical",
    subject: "Surprises in tier 2 or 3",
    measure: MEASURES.surprise,
    limit: "alertCrisisShare",
  },
  {
    ...OF_STATES,
    condition: "safety-limit",
    level: "warning",
    subject: "Active players over the safety limit",
    measure: MEASURES.over_safety_limit,
    limit: "alertOverSafetyLimit",
  },
  {
    ...ofSignal("safety_interventions"),
    level: "critical",
    subject: "Messages with a safety intervention",
    limit: "alertInterventions",
  },
  {
    ...ofSignal("write_retries"),
    level: "warning",
    subject: "Retried state writes",
    limit: "alertWriteRetries",
  },
  {
    ...ofSignal("rules_agreement"),
    level: "warning",
    subject: "Agreement of rules and language model",
    side: "below",
    limit: "alertRulesAgreement",
  },
];

export function defaultRules(limits: Limits): Rule[] {
  return DEFAULTS.map(({ subject, unit = "", side = "above", ...rule }) => ({
    windows: ["2h", "24h"],
    mayRollBack: false,
    ...rule,
    title: `${subject} ${side} ${formatTick(rule.measure.format, limits[rule.limit])}${unit}`,
    filters: {},
    side,
    threshold: limits[rule.limit],
  }));
}
