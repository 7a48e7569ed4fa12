"use client";

import { type ReactNode, useState } from "react";
import { type ScheduleActions, ScheduleForm } from "@/components/schedules/schedule-form";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useDisplay } from "@/components/ui/display";
import { TextArea } from "@/components/ui/fields";
import type { Action } from "@/lib/action-result";
import { type Actor, hasRole } from "@/lib/roles";
import type { Rollout } from "@/lib/rollouts/rollout";
import type { ScheduleDecision, TypedStep } from "@/lib/schedules/inputs";
import type { ScheduleReport } from "@/lib/schedules/report";
import { nameStep, zonedTime } from "@/lib/schedules/wording";

type Props = ScheduleActions & {
  actor: Actor;
  rollout: Rollout;
  schedule: ScheduleReport | null;
  offered: TypedStep[];
  approveStep: Action<ScheduleDecision>;
  cancelSchedule: Action<ScheduleDecision>;
};

export function ScheduleControls({
  actor,
  rollout,
  schedule,
  approveStep,
  cancelSchedule,
  ...form
}: Props): ReactNode {
  const { timeZone } = useDisplay();
  const [isOpen, setOpen] = useState(false);
  const target = { phase: rollout.phase, basedOn: rollout.version, version: schedule?.version ?? 0 };
  const decision = ({ reason = "" }: Record<string, string>, key: string): ScheduleDecision => ({
    ...target,
    reason,
    key,
  });
  const reason = (
    <TextArea name="reason" label="Reason" hint="Goes into the audit trail with your name." rows={2} />
  );
  const next = schedule?.timeline[0];
  const starts =
    rollout.status === "draft" ? " A first step at the draft’s own share starts the rollout." : "";
  return (
    <>
      {next?.approval && !schedule?.approvedBy && hasRole(actor, next.approval) && (
        <ActionDialog
          title={`Approve the ${nameStep(next)}`}
          description={`It is then taken on ${zonedTime(next.dueAt, timeZone)}, if its other conditions are met.`}
          trigger={<Button variant="primary">Approve</Button>}
          action={approveStep}
          input={decision}
          submit="Approve"
        >
          {reason}
        </ActionDialog>
      )}
      <Dialog
        title={`Schedule: phase ${rollout.phase}`}
        description={`Shadowboard takes each step at its time if its conditions are met. Times are in ${timeZone}.${starts}`}
        trigger={<Button>{next ? "Change the schedule" : "Schedule steps"}</Button>}
        open={isOpen}
        onOpenChange={setOpen}
      >
        <ScheduleForm {...form} target={target} onDone={(): void => setOpen(false)} />
      </Dialog>
      {next && (
        <ActionDialog
          title="Cancel the schedule"
          description="No more steps are taken by themselves. The rollout goes on at its present share."
          trigger={<Button>Cancel the schedule</Button>}
          action={cancelSchedule}
          input={decision}
          submit="Cancel the schedule"
          danger
        >
          {reason}
        </ActionDialog>
      )}
    </>
  );
}
