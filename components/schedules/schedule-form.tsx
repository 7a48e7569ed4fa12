"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ReasonFields } from "@/components/rollouts/step-preview";
import { ForecastPanel } from "@/components/schedules/forecast-panel";
import { Timeline } from "@/components/schedules/timeline";
import { Button } from "@/components/ui/button";
import { CheckboxField, SelectField, TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type {
  ConfirmedScheduleInput,
  ScheduleInput,
  ScheduleTarget,
  TypedStep,
} from "@/lib/schedules/inputs";
import type { SchedulePreview } from "@/lib/schedules/report";
import { GUARDRAIL_RULES, MAX_STEPS } from "@/lib/schedules/wording";

export type ScheduleActions = {
  previewSchedule: Action<ScheduleInput, SchedulePreview>;
  setSchedule: Action<ConfirmedScheduleInput>;
};

const GUARDRAIL_OPTIONS = Object.entries(GUARDRAIL_RULES).map(([value, label]) => ({ value, label }));
const APPROVERS = [
  { value: "", label: "Not needed" },
  { value: "editor", label: "An editor’s" },
  { value: "admin", label: "An admin’s" },
];

function typedStep(values: Record<string, string>, index: number): TypedStep {
  const field = (name: keyof TypedStep): string => values[`steps.${index}.${name}`] ?? "";
  return {
    percentage: field("percentage"),
    earliestAt: field("earliestAt"),
    days: field("days").trim() || "0",
    players: field("players").trim() || "0",
    guardrails: field("guardrails") as TypedStep["guardrails"],
    noCriticalAlert: field("noCriticalAlert") !== "",
    signedGate: field("signedGate") !== "",
    approval: (field("approval") || null) as TypedStep["approval"],
  };
}

type RowProps = { step: TypedStep; index: number; onRemove?: () => void };

function StepFields({ step, index, onRemove }: RowProps): ReactNode {
  const name = (field: keyof TypedStep): string => `steps.${index}.${field}`;
  return (
    <fieldset className="relative grid min-w-0 grid-cols-2 gap-2 rounded-lg border p-3 pt-1">
      <legend className="px-1 font-semibold">Step {index + 1}</legend>
      <TextField
        name={name("percentage")}
        label="Share (%)"
        defaultValue={step.percentage}
        inputMode="decimal"
        className="max-sm:col-span-2"
      />
      <TextField
        name={name("earliestAt")}
        label="Earliest time"
        type="datetime-local"
        defaultValue={step.earliestAt}
        className="max-sm:col-span-2"
      />
      <TextField
        name={name("days")}
        label="Days at last share"
        defaultValue={step.days}
        inputMode="numeric"
      />
      <TextField
        name={name("players")}
        label="Players measured"
        defaultValue={step.players}
        inputMode="numeric"
      />
      <SelectField
        name={name("guardrails")}
        label="Guardrails"
        options={GUARDRAIL_OPTIONS}
        defaultValue={step.guardrails}
      />
      <SelectField
        name={name("approval")}
        label="Approval"
        options={APPROVERS}
        defaultValue={step.approval ?? ""}
      />
      <CheckboxField
        name={name("noCriticalAlert")}
        label="No critical alert"
        defaultChecked={step.noCriticalAlert}
      />
      <CheckboxField name={name("signedGate")} label="A signed gate" defaultChecked={step.signedGate} />
      {onRemove && (
        <Button
          variant="ghost"
          size="icon"
          className="-top-2 absolute right-1"
          aria-label={`Remove step ${index + 1}`}
          onClick={onRemove}
        >
          <X size={14} />
        </Button>
      )}
    </fieldset>
  );
}

function Preview({ preview: { timeline, gates, forecast } }: { preview: SchedulePreview }): ReactNode {
  return (
    <>
      <Timeline entries={timeline.map((step) => ({ step, when: "Due", at: step.dueAt }))} />
      {timeline.some((step) => step.dueAt > step.earliestAt) && (
        <Notice>
          A step comes later than its earliest time where it needs more days at the share before.
        </Notice>
      )}
      <ForecastPanel forecast={forecast} />
      {gates.map(({ gate, verdict, answer }) => (
        <Notice key={gate} tone="warn" title={`Gate ${gate} has not passed.`}>
          {answer} Your reason lets the steps go past it{verdict === "fail" ? "." : ", unless it fails."}
        </Notice>
      ))}
    </>
  );
}

type Props = ScheduleActions & { target: ScheduleTarget; offered: TypedStep[]; onDone: () => void };

/** First a preview, then a reason. It rests on the rollout and the schedule as they stood when it opened. */
export function ScheduleForm({ previewSchedule, setSchedule, offered, onDone, ...props }: Props): ReactNode {
  const [target] = useState(props.target);
  const [rows, setRows] = useState(() => offered.map((step, id) => ({ id, step })));
  const [preview, setPreview] = useState<SchedulePreview | null>(null);
  const form = useAction<ConfirmedScheduleInput, SchedulePreview | undefined>(
    preview ? setSchedule : previewSchedule,
    { onDone: (value) => (value ? setPreview(value) : onDone()) },
  );
  const resize = (next: typeof rows): void => {
    setRows(next);
    setPreview(null);
  };
  const last = rows.at(-1);
  return (
    <Form<ConfirmedScheduleInput>
      form={form}
      input={({ reason = "", gateReason, ...values }, key) => ({
        ...{ ...target, reason, gateReason, key },
        steps: rows.map((_, index) => typedStep(values, index)),
        failedGates: (preview?.gates ?? []).flatMap(({ gate, verdict }) => (verdict === "fail" ? gate : [])),
      })}
    >
      <div className="flex flex-col gap-3" onChange={() => setPreview(null)}>
        {rows.map(({ id, step }, index) => (
          <StepFields
            key={id}
            {...{ step, index }}
            onRemove={rows.length > 1 ? (): void => resize(rows.toSpliced(index, 1)) : undefined}
          />
        ))}
      </div>
      {last && rows.length < MAX_STEPS && (
        <Button
          size="sm"
          className="self-start"
          onClick={() => resize([...rows, { id: last.id + 1, step: { ...last.step, percentage: "" } }])}
        >
          <Plus size={12} /> Add a step
        </Button>
      )}
      {preview && <Preview preview={preview} />}
      <ReasonFields
        isShown={preview !== null}
        asksGateReason={Boolean(preview?.gates[0] ?? form.fields.gateReason)}
      />
      <SubmitButton>{preview ? "Save the schedule" : "Preview"}</SubmitButton>
      {form.message && !form.pending && Object.keys(form.fields).length === 0 && (
        <p className="text-bad">Nothing was saved. The top of this form says why.</p>
      )}
    </Form>
  );
}
