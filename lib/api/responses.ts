import { z } from "zod";
import { count, fields, figure, interval, listOf, report, syncStatus, verdict } from "@/lib/api/contract";
import { METRICS } from "@/lib/game";

// The parts of responses that several routes share.

export const metricsAgreement = z.record(
  z.enum(METRICS),
  fields({
    ...{ pairs: count, excluded: count, limits: interval },
    ...{ bias: figure, mae: figure, rmse: figure, pearson: figure, concordance: figure },
    intervals: fields({ bias: interval, mae: interval, pearson: interval }),
  }),
);

export const percentiles = { count, p50: figure, p90: figure, p99: figure };

export const gateResponse = report({
  gate: z.int(),
  verdict,
  criteria: listOf({ id: z.string(), label: z.string(), value: figure, interval, verdict }),
  status: syncStatus,
});

const outcome = fields({ control: figure, treatment: figure, difference: figure, p: figure, interval });

export const rolloutResponse = report({
  srm: fields({ p: figure, alarm: z.boolean() }),
  arms: listOf({ cohort: z.string(), players: count }),
  outcomes: z
    .record(z.string(), z.record(z.string(), outcome))
    .describe("By outcome, then by treatment cohort"),
});

const scenarioFigures = fields({
  mae: figure,
  bias: figure,
  pearson: figure,
  premature: count,
  missed: count,
});

export const beforeAndAfter = { before: scenarioFigures, after: scenarioFigures };
