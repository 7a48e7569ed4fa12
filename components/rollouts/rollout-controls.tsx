"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { type StepActions, StepForm } from "@/components/rollouts/step-form";
import { type DialogStep, type StepText, stepTexts } from "@/components/rollouts/step-texts";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/format";
import { type Applied, allows } from "@/lib/rollouts/lifecycle/steps";
import type { RolloutReport } from "@/lib/rollouts/report";
import { rolloutHref } from "@/lib/rollouts/rollout";
import { nameAttempt } from "@/lib/rollouts/wording/lifecycle";

type Props = StepActions &
  Pick<RolloutReport, "rollout" | "inForce" | "awaitingRelease" | "writeProblem"> & { hasStrays: boolean };

const VARIANTS: Partial<Record<DialogStep, "primary" | "danger">> = {
  start: "primary",
  resume: "primary",
  ramp: "primary",
  roll_back: "danger",
};

export function RolloutControls({
  rollout,
  inForce,
  awaitingRelease,
  writeProblem,
  hasStrays,
  ...actions
}: Props): ReactNode {
  const router = useRouter();
  // Kept apart from the buttons, so that an open dialog survives another editor's step.
  const [open, setOpen] = useState<(StepText & { kind: DialogStep }) | null>(null);
  const [applied, setApplied] = useState<Applied | null>(null);
  // Until the page shows the step just taken, another would conflict with it.
  const isBehind = rollout.version < (applied?.version ?? 0);
  const offered = (Object.entries(stepTexts(rollout)) as [DialogStep, StepText][]).filter(([kind]) => {
    if (kind === "roll_back") return allows(inForce, kind) && (inForce.status !== "rolled_back" || hasStrays);
    return allows(rollout, kind) && (kind !== "release" || awaitingRelease > 0);
  });

  function finish(result: Applied): void {
    if (open?.kind === "discard") router.push("/cohorts");
    setApplied(result);
    setOpen(null);
  }

  return (
    <>
      <div className="flex flex-wrap gap-2 print:hidden">
        {offered.map(([kind, text]) => (
          <Button
            key={kind}
            variant={VARIANTS[kind]}
            disabled={isBehind || Boolean(text.writesCohorts && writeProblem)}
            onClick={() => setOpen({ ...text, kind })}
          >
            {text.label}
          </Button>
        ))}
        {allows(rollout, "edit") && <ButtonLink href={`${rolloutHref(rollout.phase)}/edit`}>Edit</ButtonLink>}
      </div>
      {writeProblem && <Notice tone="warn">{writeProblem}</Notice>}
      {applied && rollout.version <= applied.version && (
        <Notice tone="good">
          {applied.summary}. {applied.players > 0 && `${plural(applied.players, "player")} changed cohort.`}
        </Notice>
      )}
      {open && (
        <Dialog
          open
          onOpenChange={() => setOpen(null)}
          title={`${open.label}: ${nameAttempt(open.kind === "roll_back" ? inForce : rollout)}`}
          description={open.description}
        >
          <StepForm kind={open.kind} label={open.label} latest={rollout} onDone={finish} {...actions} />
        </Dialog>
      )}
    </>
  );
}
