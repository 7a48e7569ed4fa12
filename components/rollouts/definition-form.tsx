"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { ArmFields, typedArms } from "@/components/rollouts/arm-fields";
import { CriteriaFields, type CriteriaOptions, typedCriteria } from "@/components/rollouts/criteria-fields";
import { EligibilityFields, typedEligibility } from "@/components/rollouts/eligibility-fields";
import { PlanPanel } from "@/components/rollouts/plan-panel";
import { AutoRollbackField } from "@/components/rollouts/step-fields";
import { useLivePlan } from "@/components/rollouts/use-live-plan";
import { TextArea, TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import { CONTROL_COHORT } from "@/lib/game";
import type { ConfirmedStepInput, PlanInput } from "@/lib/rollouts/lifecycle/inputs";
import type { Applied } from "@/lib/rollouts/lifecycle/steps";
import type { Plan } from "@/lib/rollouts/plan";
import { equalArms, RAMP_STEPS, RECENT_PLAYERS, type Rollout, rolloutHref } from "@/lib/rollouts/rollout";

type Props = {
  phase: number;
  /** The draft to edit. Without one, the form creates a rollout. */
  draft?: Rollout;
  takeStep: Action<ConfirmedStepInput, Applied>;
  plan: Action<PlanInput, Plan>;
  criteriaOptions: CriteriaOptions;
};

function designOf(values: Record<string, string>): PlanInput {
  return {
    phase: values.phase ?? "",
    arms: typedArms(values),
    percentage: values.percentage ?? "",
    eligibility: typedEligibility(values),
    criteria: typedCriteria(values),
  };
}

function usualTreatment(phase: number): string {
  return `bayesian_phase${phase}`;
}

export function DefinitionForm({
  phase,
  draft,
  takeStep,
  criteriaOptions,
  plan: planAction,
}: Props): ReactNode {
  const router = useRouter();
  const element = useRef<HTMLFormElement>(null);
  const sentPhase = useRef(phase);
  const namedPhase = useRef(phase);
  const [basedOn] = useState(draft?.version);
  const { plan, replan } = useLivePlan(element, planAction, designOf);
  const form = useAction(takeStep, { onDone: () => router.push(rolloutHref(sentPhase.current)) });

  /** The game acts on an arm's name, so the arm that is named after the phase follows it. */
  function followPhase(typed: string): void {
    if (!element.current || !/^\d+$/.test(typed)) return;
    const names = [...element.current.querySelectorAll<HTMLInputElement>("[name$='.cohort']")];
    const named = (number: number): HTMLInputElement | undefined =>
      names.find(({ value }) => value === usualTreatment(number));
    const arm = named(namedPhase.current);
    if (arm && !named(Number(typed))) arm.value = usualTreatment(Number(typed));
    namedPhase.current = Number(typed);
  }

  function input(values: Record<string, string>, key: string): ConfirmedStepInput {
    const { hypothesis = "" } = values;
    const definition = {
      ...designOf(values),
      hypothesis,
      reason: hypothesis,
      autoRollback: "autoRollback" in values,
      key,
    };
    sentPhase.current = Number(definition.phase);
    return basedOn === undefined
      ? { ...definition, kind: "create" }
      : { ...definition, kind: "edit", phase, basedOn };
  }

  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
      <Form
        ref={element}
        form={form}
        input={input}
        onChange={replan}
        className="card flex flex-col gap-4 p-4"
      >
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField
            name="phase"
            label="Phase"
            defaultValue={phase}
            readOnly={Boolean(draft)}
            inputMode="numeric"
            onChange={({ target }) => followPhase(target.value.trim())}
          />
          <TextField
            name="percentage"
            label="Share of eligible players (%)"
            defaultValue={draft?.percentage ?? RAMP_STEPS[0]}
            inputMode="decimal"
          />
        </div>
        <TextArea
          name="hypothesis"
          label="Hypothesis"
          hint="What the treatment changes, and what you expect of it."
          defaultValue={draft?.hypothesis}
        />
        <ArmFields
          arms={draft?.arms ?? equalArms([CONTROL_COHORT, usualTreatment(phase)])}
          onResize={replan}
        />
        <EligibilityFields eligibility={draft?.eligibility ?? RECENT_PLAYERS} />
        <CriteriaFields {...criteriaOptions} rollout={draft ?? { phase }} />
        <AutoRollbackField checked={draft?.autoRollback ?? false} />
        <SubmitButton>{draft ? "Save the draft" : "Create the draft"}</SubmitButton>
      </Form>
      <PlanPanel plan={plan} />
    </div>
  );
}
