import { sum } from "d3-array";
import { z } from "zod";
import { formatCount } from "@/lib/format";
import { CHAPTERS, CONTROL_COHORT } from "@/lib/game";
import { MAX_STATEMENT_LENGTH, statementSchema, typedNumber, writtenText } from "@/lib/input-fields";
import { MAX_SEGMENT_NAME_LENGTH } from "@/lib/query/dimensions";
import { type Arm, cohortNameProblem, controlFirst, MAX_ARMS } from "@/lib/rollouts/rollout";

const MAX_PASTED_LENGTH = 400_000;

/** Lets three arms of 33.3% pass. */
const WEIGHT_TOLERANCE = 0.11;

export const percent = z
  .string()
  .transform((text) => text.replace(/%\s*$/, ""))
  .pipe(typedNumber({ min: 0.01, max: 100 }));

const cohortName = z
  .string()
  .trim()
  .superRefine((name, context) => {
    const problem = cohortNameProblem(name);
    if (problem) context.addIssue(problem);
  });

function checkArms(arms: Arm[], context: z.RefinementCtx): void {
  const refuse = (index: number, field: keyof Arm, message: string): void =>
    context.addIssue({ code: "custom", path: [index, field], message });
  const names = arms.map(({ cohort }) => cohort.toLowerCase());
  names.forEach((name, index) => {
    if (names.indexOf(name) < index) refuse(index, "cohort", "another arm has this name");
  });
  if (!arms.some(({ cohort }) => cohort === CONTROL_COHORT))
    refuse(0, "cohort", `one arm must be named ${CONTROL_COHORT}: a roll-back returns everyone to it`);
  const total = sum(arms, ({ weight }) => weight);
  if (Math.abs(total - 100) > WEIGHT_TOLERANCE)
    refuse(arms.length - 1, "weight", `the weights add up to ${Number(total.toFixed(2))}, not 100`);
}

const arms = z
  .array(z.object({ cohort: cohortName, weight: percent }))
  .min(2, "needs at least two arms")
  .max(MAX_ARMS, `has at most ${MAX_ARMS} arms`)
  .superRefine(checkArms)
  .transform(controlFirst);

const outcomeName = z.string().max(100);

/** An outcome whose margin is left empty is no guardrail. Null stands for the gate's. */
const criteria = z
  .object({
    goal: outcomeName.nullable(),
    margins: z.record(outcomeName, typedNumber({ min: 0, max: 1_000_000 })),
  })
  .refine(({ margins }) => Object.keys(margins).length > 0, {
    path: ["goal"],
    message: "give at least one outcome a margin: the advice rests on the guardrails",
  })
  .nullable();

const design = {
  criteria: criteria.optional(),
  arms,
  percentage: percent,
  eligibility: z.object({
    chapters: z.array(z.literal(CHAPTERS)).max(CHAPTERS.length),
    activeWithinDays: typedNumber({ min: 1, max: 365, whole: true }).nullable(),
    newPlayersOnly: z.boolean(),
    segment: writtenText(MAX_SEGMENT_NAME_LENGTH).optional(),
  }),
};

const definition = {
  ...design,
  hypothesis: writtenText(MAX_STATEMENT_LENGTH).min(1, "say what you expect this rollout to show"),
  autoRollback: z.boolean(),
};

const newPhase = typedNumber({ min: 1, max: 999, whole: true });

/** `basedOn` is the version of the rollout that the person was looking at. */
const target = { phase: z.int32(), basedOn: z.int32() };

/** A step as it is previewed. */
export const stepSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("create"), phase: newPhase, ...definition }),
  z.object({ kind: z.literal("edit"), ...target, ...definition }),
  z.object({ kind: z.literal(["discard", "start", "pause", "resume", "release", "roll_back"]), ...target }),
  z.object({ kind: z.literal("ramp"), ...target, percentage: percent }),
  z.object({ kind: z.literal("reweight"), ...target, arms, since: z.iso.date("must be a day").nullable() }),
  z.object({ kind: z.literal("criteria"), ...target, criteria }),
  z.object({ kind: z.literal("safeguard"), ...target, autoRollback: z.boolean() }),
  z.object({ kind: z.literal("conclude"), ...target, cohort: cohortName.nullable() }),
  z.object({
    kind: z.literal("move"),
    ...target,
    cohort: cohortName,
    players: z
      .string()
      .max(
        MAX_PASTED_LENGTH,
        `holds at most ${formatCount(MAX_PASTED_LENGTH)} characters: import a file instead`,
      ),
  }),
]);

export const confirmedStepSchema = stepSchema.and(
  z.object({
    reason: statementSchema,
    gateReason: writtenText(MAX_STATEMENT_LENGTH).optional(),
    key: z.uuid(),
    /** That of the preview which the person saw. */
    basis: z.string().max(100).optional(),
  }),
);

export const planSchema = z.object({ phase: newPhase, ...design });

export type StepInput = z.input<typeof stepSchema>;
export type Step = z.output<typeof stepSchema>;
export type StepKind = Step["kind"];
export type ConfirmedStepInput = z.input<typeof confirmedStepSchema>;
export type ConfirmedStep = Step & { reason: string; gateReason?: string; key: string; basis?: string };
export type PlanInput = z.input<typeof planSchema>;
export type Design = z.output<typeof planSchema>;
