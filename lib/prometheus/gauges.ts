import type { AgreementSummary } from "@/lib/agreement/report";
import type { AlertsReport } from "@/lib/alerts/alert";
import { METRICS } from "@/lib/game";
import type { GateReport } from "@/lib/gates/report";
import type { LatencySummary } from "@/lib/latency/report";
import type { RolloutResults } from "@/lib/rollouts/results";
import type { Status } from "@/lib/summaries/status";
import { VERDICTS } from "@/lib/verdict";

/** A sample with no value is left out, never reported as 0. */
export type Sample = [value: number | null, labels?: Record<string, string | number>];
export type Gauge = [name: string, help: string, samples: Sample[]];

function seconds(instant: string | Date | null): Sample[] {
  return [[instant === null ? null : new Date(instant).getTime() / 1000]];
}

export function statusGauges(
  status: Status,
  { checkedAt, readings, firing, silences }: AlertsReport,
  gates: GateReport[],
): Gauge[] {
  const open = new Set(firing.map(({ condition }) => condition));
  return [
    ["simulated", "1 if the data is simulated.", [[Number(status.simulated)]]],
    ["backfilling", "1 while the summaries are incomplete.", [[Number(status.backfill !== null)]]],
    ["last_sync_timestamp_seconds", "When the summaries last caught up.", seconds(status.syncedAt)],
    ["newest_message_timestamp_seconds", "The time of the newest log row.", seconds(status.newestAt)],
    ["last_alert_check_timestamp_seconds", "When the alerts were last checked.", seconds(checkedAt)],
    [
      "alert_firing",
      "1 while the condition's alert is firing.",
      readings.map(({ condition, level }) => [Number(open.has(condition)), { condition, level }]),
    ],
    [
      "alert_silenced",
      "1 while the condition is silenced.",
      readings.map(({ condition }) => [
        Number(silences.some((each) => each.condition === condition)),
        { condition },
      ]),
    ],
    [
      "alert_value",
      "The figure that a rule last judged, in its measure's unit.",
      readings.map(({ condition, value }) => [value ?? null, { condition }]),
    ],
    [
      "alert_limit",
      "The limit of a rule, in its measure's unit.",
      readings.map(({ condition, threshold }) => [threshold ?? null, { condition }]),
    ],
    [
      "alert_info",
      "Always 1, with the condition's title.",
      readings.map(({ condition, title }) => [1, { condition, title }]),
    ],
    [
      "gate_verdict",
      "1 for the verdict that the gate has under the default filters.",
      gates.flatMap(({ gate, verdict }) =>
        VERDICTS.map((name): Sample => [Number(name === verdict), { gate, verdict: name }]),
      ),
    ],
  ];
}

export function scorerGauges(
  { messages, metrics, thresholds }: AgreementSummary,
  latency: LatencySummary,
): Gauge[] {
  const byMetric = (figure: "mae" | "bias" | "pearson"): Sample[] =>
    METRICS.map((metric) => [metrics[metric][figure], { metric }]);
  const percentiles = (["p50", "p90", "p99"] as const).map((percentile): Sample => {
    const milliseconds = latency[percentile];
    return [milliseconds === null ? null : milliseconds / 1000, { percentile }];
  });
  const disagreements = (["premature", "missed"] as const).map(
    (kind): Sample => [thresholds[kind], { kind }],
  );
  return [
    ["messages", "Messages logged in the last 24 hours.", [[messages]]],
    ["mae_points", "Mean absolute difference between the scorers in the last 24 hours.", byMetric("mae")],
    ["bias_points", "Mean of Bayesian less deterministic in the last 24 hours.", byMetric("bias")],
    ["correlation", "Pearson r between the scorers in the last 24 hours.", byMetric("pearson")],
    [
      "threshold_disagreements",
      "Player-chapters on which the scorers disagree in the last 24 hours.",
      disagreements,
    ],
    ["latency_seconds", "Latency of the Bayesian step in the last 24 hours.", percentiles],
  ];
}

export function playerGauges(activePlayers: number, live: RolloutResults[]): Gauge[] {
  return [
    ["active_players", "Players whose state changed in the last 7 days.", [[activePlayers]]],
    [
      "rollout_players",
      "Players counted in each arm of a live rollout.",
      live.flatMap(({ rollout: { phase }, arms }) =>
        arms.map(({ cohort, players }): Sample => [players, { phase, cohort }]),
      ),
    ],
    [
      "rollout_sample_ratio_p",
      "The p-value of a live rollout's sample-ratio test.",
      live.map(({ rollout: { phase }, srm }) => [srm.p, { phase }]),
    ],
  ];
}
