import { Gauge as PrometheusGauge, Registry } from "prom-client";
import { GATES } from "@/lib/gates/gates";
import { type Gauge, playerGauges, scorerGauges, statusGauges } from "@/lib/prometheus/gauges";
import { alertsReport } from "@/server/alerts/report";
import type { Context } from "@/server/context";
import { shadowSummaries } from "@/server/gates/measure-shadow";
import { gateReport } from "@/server/gates/report";
import { stateFigures } from "@/server/population/active-players";
import { liveResults } from "@/server/rollouts/results";
import { readStatus } from "@/server/summaries/status";

async function readGauges(context: Context): Promise<Gauge[]> {
  const status = await readStatus(context);
  const gates = await Promise.all(GATES.map((gate) => gateReport(context, gate, {})));
  const always = statusGauges(status, await alertsReport(context), gates);
  if (status.backfill) return always;
  const [{ agreement, latency }, { players }, live] = await Promise.all([
    shadowSummaries(context, { range: "24h" }),
    stateFigures(context),
    liveResults(context),
  ]);
  return [...always, ...scorerGauges(agreement, latency), ...playerGauges(players, live)];
}

/** The headline figures in Prometheus's text format. Those of the game are left out while they are incomplete. */
export async function metricsExposition(context: Context): Promise<{ text: string; contentType: string }> {
  const registry = new Registry();
  for (const [name, help, samples] of await readGauges(context)) {
    const present = samples.flatMap(([value, labels = {}]) => (value === null ? [] : { value, labels }));
    if (!present[0]) continue;
    const labelNames = Object.keys(present[0].labels);
    const gauge = new PrometheusGauge({
      name: `shadowboard_${name}`,
      help,
      labelNames,
      registers: [registry],
    });
    for (const { value, labels } of present) gauge.set(labels, value);
  }
  return { text: await registry.metrics(), contentType: registry.contentType };
}
