"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { SelectField, TextArea } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Panel } from "@/components/ui/panel";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type { BackTest } from "@/lib/alerts/back-test";
import type { RuleInput, StoredRule } from "@/lib/alerts/rule";

type Props = Pick<BackTest, "query" | "title" | "now"> & {
  /** Those that have not ended. */
  phases: number[];
  replaced?: StoredRule;
  save: Action<RuleInput, void>;
};

export function SaveRule({ query, title, now, phases, replaced, save }: Props): ReactNode {
  const router = useRouter();
  const form = useAction(save, { onDone: () => router.push("/alerts") });
  const options = [
    { value: "", label: "No" },
    ...phases.map((phase) => ({ value: String(phase), label: `Phase ${phase}, if it has opted in` })),
    { value: "any", label: "Any rollout that has opted in" },
  ];
  return (
    <Panel
      title={replaced ? "Save the changed rule" : "Save the rule"}
      summary={`${title}. Now: ${now?.detail}`}
    >
      <Form
        form={form}
        className="flex max-w-xl flex-col gap-3"
        input={({ rollsBack, reason = "" }, key): RuleInput => ({
          query,
          rollsBack: rollsBack || null,
          replaces: replaced?.id,
          reason,
          key,
        })}
      >
        {query.level === "critical" && (
          <SelectField
            name="rollsBack"
            label="May it roll a rollout back?"
            options={options}
            defaultValue={String(replaced?.definition.rollsBack ?? "")}
            hint={
              now?.state === "firing" && "It would fire now, so it would roll back as soon as it is saved."
            }
          />
        )}
        <TextArea name="reason" label="Reason" rows={2} />
        <SubmitButton>Save the rule</SubmitButton>
      </Form>
    </Panel>
  );
}
