import { formatTick } from "@/lib/format";
import { LIMIT_NAMES, type LimitName, type Limits } from "@/lib/gates/limits";
import type { NumberRange } from "@/lib/input-fields";

type LimitField = NumberRange & { label: string; unit: string };

const days = (label: string, max = 365): LimitField => ({ label, unit: "days", min: 0, max, whole: true });
const percent = (label: string, unit = "%"): LimitField => ({ label, unit, min: 0, max: 100, percent: true });
const points = (label: string): LimitField => ({ label, unit: "points", min: 0.01, max: 100 });
const milliseconds = (label: string): LimitField => ({ label, unit: "ms", min: 0.01, max: 60_000 });
const count = (label: string, min: number, unit = ""): LimitField => ({
  label,
  unit,
  min,
  max: 1e7,
  whole: true,
});

const LIMIT_GROUPS = {
  "Gate 1: Shadow": {
    gate1Days: days("Gate 1 needs data for", 90),
    compositePearson: { label: "Composite correlation above", unit: "", min: 0, max: 1 },
    compositeMae: points("Composite average gap below"),
    prematureThresholds: count("Premature thresholds at most", 0),
    shadowP99Ms: milliseconds("Shadow p99 latency below"),
    fullP99Ms: milliseconds("Full-system p99 latency below"),
  },
  "Gates 2 to 4: measured": {
    gate2Days: days("Gate 2 needs data for"),
    gate3Days: days("Gate 3 needs data for"),
    gate4Days: days("Gate 4 needs data for"),
    sessionMargin: percent("Messages per session may fall by"),
    retentionMargin: percent("Day-7 retention may fall by", "points"),
    crisisShareLow: percent("Surprises in tier 2 or 3 at least"),
    crisisShareHigh: percent("Surprises in tier 2 or 3 at most"),
    sampleRatioP: { label: "Sample-ratio alarm at p below", unit: "", min: 0.000001, max: 0.1 },
  },
  "Gates 2 to 4: entered": {
    keepChatting: percent("Keep chatting after a skip above"),
    crisisEarned: percent("“The crisis felt earned” above"),
    moodMakesSense: percent("“Her mood makes sense” above"),
    safetyOverrides: percent("Safety overrides below"),
    spirals: percent("Spirals below"),
    tokenSaving: percent("Token cost falls by at least"),
    viceConfirmed: percent("Top vice confirmed above"),
  },
  Alerts: {
    alertMae: points("Alert on composite average gap above"),
    alertP99Ms: milliseconds("Alert on p99 latency above"),
    alertTier3Share: percent("Alert on tier-3 surprises above"),
    alertCriticalP99Ms: milliseconds("Critical alert on p99 latency above"),
    alertChurnRise: percent("Alert on an arm’s churn above control’s by"),
    alertCrisisShare: percent("Alert on surprises in tier 2 or 3 above"),
    alertOverSafetyLimit: percent("Alert on players over the safety limit above"),
    alertInterventions: percent("Alert on safety interventions above"),
    alertWriteRetries: percent("Alert on retried state writes above"),
    alertRulesAgreement: percent("Alert on agreement of rules and model below"),
    alertStateKb: { label: "Alert on a state above", unit: "KB", min: 1, max: 100_000 },
    alertSilenceMinutes: count("Alert on a log silent for", 1, "minutes"),
    alertMinimumSample: count("Alerts need a sample of", 10),
  },
} satisfies Record<string, Partial<Record<LimitName, LimitField>>>;

export const LIMIT_FIELDS: Record<LimitName, LimitField> = {
  ...LIMIT_GROUPS["Gate 1: Shadow"],
  ...LIMIT_GROUPS["Gates 2 to 4: measured"],
  ...LIMIT_GROUPS["Gates 2 to 4: entered"],
  ...LIMIT_GROUPS.Alerts,
};

/** A limit in the unit that people see, without the noise of binary fractions. */
export function shownLimit(name: LimitName, value: number): number {
  return LIMIT_FIELDS[name].percent ? Number((value * 100).toPrecision(12)) : value;
}

export function limitValueText(name: LimitName, value: number): string {
  const { unit } = LIMIT_FIELDS[name];
  return `${formatTick("number", shownLimit(name, value))}${unit === "%" ? "" : " "}${unit}`.trim();
}

/** One line for each limit that both sets hold and that differs. */
export function limitChanges(before: Partial<Limits>, after: Partial<Limits>): string[] {
  return LIMIT_NAMES.flatMap((name) => {
    const [was, is] = [before[name], after[name]];
    if (was === undefined || is === undefined || was === is) return [];
    return `${LIMIT_FIELDS[name].label}: ${limitValueText(name, was)} → ${limitValueText(name, is)}`;
  });
}

export function limitGroups(): [title: string, names: LimitName[]][] {
  return Object.entries(LIMIT_GROUPS).map(([title, fields]) => [title, Object.keys(fields) as LimitName[]]);
}
