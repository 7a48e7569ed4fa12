"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import type { CriteriaOptions } from "@/components/rollouts/criteria-fields";
import { stepFields, typedStep } from "@/components/rollouts/step-fields";
import { ReasonFields, StepPreview } from "@/components/rollouts/step-preview";
import type { DialogStep } from "@/components/rollouts/step-texts";
import { Button } from "@/components/ui/button";
import { Form, SubmitButton } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type { ConfirmedStepInput, StepInput } from "@/lib/rollouts/lifecycle/inputs";
import type { Applied, Preview } from "@/lib/rollouts/lifecycle/steps";
import type { Rollout } from "@/lib/rollouts/rollout";

export type StepActions = {
  previewStep: Action<StepInput, Preview>;
  takeStep: Action<ConfirmedStepInput, Applied>;
  criteriaOptions: CriteriaOptions;
};

type Props = StepActions & {
  kind: DialogStep;
  label: string;
  latest: Rollout;
  onDone: (applied: Applied) => void;
};

/** First a preview, then a reason. The step rests on the rollout as it stood when the form opened. */
export function StepForm({
  kind,
  label,
  latest,
  previewStep,
  takeStep,
  criteriaOptions,
  onDone,
}: Props): ReactNode {
  const [rollout, setRollout] = useState(latest);
  const [preview, setPreview] = useState<Preview | null>(null);
  const element = useRef<HTMLFormElement>(null);
  const form = useAction<ConfirmedStepInput, Preview | Applied>(preview ? takeStep : previewStep, {
    onDone: (value) => ("cohorts" in value ? setPreview(value) : onDone(value)),
  });
  const fields = stepFields(kind, rollout, () => setPreview(null), criteriaOptions);
  const asksNothing = fields === null;
  const isOutdated = latest.version !== rollout.version;
  const [round, setRound] = useState(0);

  useEffect(() => {
    if (asksNothing || round > 0) element.current?.requestSubmit();
  }, [asksNothing, round]);

  function goOnFromLatest(): void {
    // The dialog still turns auto roll-back the way that its title says, whoever has turned it since.
    setRollout({ ...latest, autoRollback: rollout.autoRollback });
    setPreview(null);
    setRound(round + 1);
  }

  return (
    <Form<ConfirmedStepInput>
      ref={element}
      form={form}
      input={({ reason = "", gateReason, ...values }, key) => ({
        ...typedStep(kind, rollout, values),
        reason,
        gateReason,
        key,
        basis: preview?.basis,
      })}
    >
      {fields && (
        <div className="flex flex-col gap-3" onChange={() => setPreview(null)}>
          {fields}
        </div>
      )}
      {preview && <StepPreview preview={preview} phase={rollout.phase} />}
      <ReasonFields
        isShown={preview !== null}
        asksGateReason={Boolean(preview?.gate ?? form.fields.gateReason)}
      />
      <div className="flex flex-wrap gap-2">
        <SubmitButton
          variant={preview && (kind === "roll_back" || preview.warnings.length > 0) ? "danger" : "primary"}
        >
          {preview ? label : "Preview"}
        </SubmitButton>
        {form.message && !form.pending && (isOutdated || preview) && (
          <Button onClick={goOnFromLatest}>{isOutdated ? "Go on from that change" : "Preview again"}</Button>
        )}
      </div>
    </Form>
  );
}
