import { z } from "zod";
import { FieldError } from "@/lib/action-result";
import { reasonSchema, typedNumber, writtenText } from "@/lib/input-fields";
import { MEASURES } from "@/lib/population/measures";
import {
  MAX_OUTCOME_DAYS,
  OUTCOME_KINDS,
  type OutcomeDefinition,
  type OutcomeKind,
} from "@/lib/rollouts/outcomes";
import { NAME_RULE, signalName } from "@/lib/signals/signal";

/** Every live rollout measures every outcome. */
export const MAX_OWN_OUTCOMES = 12;

export const newOutcomeSchema = z.object({
  label: writtenText(60).min(1, "give it a name"),
  kind: z.enum(Object.keys(OUTCOME_KINDS) as OutcomeKind[]),
  days: typedNumber({ min: 1, max: MAX_OUTCOME_DAYS, whole: true }).optional(),
  measure: z.enum(MEASURES).optional(),
  signal: z
    .string()
    .max(200)
    .transform(signalName)
    .pipe(z.string(`must be ${NAME_RULE}`))
    .optional(),
  better: z.enum(["higher", "lower"]),
  key: z.uuid(),
});

export const removeOutcomeSchema = z.object({
  name: z.string().max(100),
  reason: reasonSchema,
  key: z.uuid(),
});

export type NewOutcomeInput = z.input<typeof newOutcomeSchema>;
export type NewOutcome = z.output<typeof newOutcomeSchema>;
export type RemoveOutcome = z.output<typeof removeOutcomeSchema>;

/** "Day-14 retention" has the key day_14_retention. */
export function definitionOf(typed: NewOutcome): OutcomeDefinition {
  const { label, kind, better } = typed;
  const name = (label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_");
  if (name === "") throw new FieldError("label", "needs a letter or a digit");
  const { asks } = OUTCOME_KINDS[kind];
  if (asks && typed[asks] === undefined) throw new FieldError(asks, "is needed for this kind of outcome");
  return { name, label, kind, better, ...(asks && { [asks]: typed[asks] }) };
}
