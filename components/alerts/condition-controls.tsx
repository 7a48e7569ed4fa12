"use client";

import type { ReactElement, ReactNode } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { SelectField, TextArea } from "@/components/ui/fields";
import type { Action } from "@/lib/action-result";
import type { RuleRemovalInput, StoredRule } from "@/lib/alerts/rule";
import { LONGEST_SILENCE_HOURS, type Silence, type SilenceInput } from "@/lib/alerts/silence";
import { plural } from "@/lib/format";
import { viewHref } from "@/lib/view";

export type ConditionActions = {
  silence: Action<SilenceInput, void>;
  remove: Action<RuleRemovalInput, void>;
};

const LENGTHS = [1, 4, 24, 72, 168, LONGEST_SILENCE_HOURS].map((hours) => ({
  value: String(hours),
  label: hours < 24 ? plural(hours, "hour") : plural(hours / 24, "day"),
}));

type Props = {
  condition: string;
  title: string;
  rule?: StoredRule;
  standing?: Silence;
  actions: ConditionActions;
};

export function ConditionControls({ condition, title, rule, standing, actions }: Props): ReactNode {
  const verb = standing ? "End silence" : "Silence";
  const trigger = (label: string): ReactElement => (
    <Button size="sm" variant="ghost" aria-label={`${label}: ${title}`}>
      {label}
    </Button>
  );
  return (
    <div className="flex flex-wrap justify-end print:hidden">
      {rule && (
        <>
          <ButtonLink
            size="sm"
            variant="ghost"
            aria-label={`Change: ${title}`}
            href={viewHref("/alerts/new", rule.definition, { rollsBack: undefined, replaces: rule.id })}
          >
            Change
          </ButtonLink>
          <ActionDialog
            trigger={trigger("Remove")}
            title={`Remove “${title}”?`}
            description="Its alerts stay in the history."
            action={actions.remove}
            input={({ reason = "" }, key): RuleRemovalInput => ({ id: rule.id, reason, key })}
            submit="Remove"
            danger
          >
            <TextArea name="reason" label="Reason" />
          </ActionDialog>
        </>
      )}
      <ActionDialog
        trigger={trigger(verb)}
        title={`${verb}: ${title}`}
        description={
          standing
            ? "If it is firing, the webhook is told now, and any rollout that it may roll back is rolled back."
            : "It still shows here, but tells the webhook of no new alert and rolls nothing back."
        }
        action={actions.silence}
        input={({ hours = "0", reason = "" }, key): SilenceInput => ({
          condition,
          hours,
          basedOn: standing?.id ?? null,
          reason,
          key,
        })}
        submit={verb}
      >
        {!standing && <SelectField name="hours" label="For" options={LENGTHS} />}
        <TextArea name="reason" label="Reason" />
      </ActionDialog>
    </div>
  );
}
