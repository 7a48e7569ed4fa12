import type { ReactNode } from "react";
import { TextArea } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { formatCount, plural } from "@/lib/format";
import type { Preview } from "@/lib/rollouts/lifecycle/steps";

export function StepPreview({ preview, phase }: { preview: Preview; phase: number }): ReactNode {
  const { players, cohorts, notes, warnings, gate } = preview;
  const destinations = cohorts.map(
    (to) => `${formatCount(to.players)} to ${to.cohort}${to.phase === phase ? "" : ` in phase ${to.phase}`}`,
  );
  return (
    <>
      {warnings.map((warning) => (
        <Notice key={warning} tone="bad">
          {warning}
        </Notice>
      ))}
      <Notice
        title={
          players === 0
            ? "This changes no player's cohort."
            : `This changes the cohort of ${plural(players, "player")}.`
        }
      >
        {players > 0 && <p>{destinations.join(", ")}.</p>}
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
      </Notice>
      {gate && (
        <Notice tone="warn" title={`Gate ${gate.gate} has not passed.`}>
          {gate.answer}
        </Notice>
      )}
    </>
  );
}

/** They stay mounted while hidden, so that what was typed outlives a second preview. */
export function ReasonFields({
  isShown,
  asksGateReason,
}: {
  isShown: boolean;
  asksGateReason: boolean;
}): ReactNode {
  return (
    <>
      <div hidden={!isShown || !asksGateReason}>
        <TextArea name="gateReason" label="Why go past the gate?" rows={2} />
      </div>
      <div hidden={!isShown}>
        <TextArea name="reason" label="Reason" hint="Goes into the audit trail with your name." rows={2} />
      </div>
    </>
  );
}
