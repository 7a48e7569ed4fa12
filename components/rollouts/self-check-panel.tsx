import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { asSentence } from "@/lib/phrases";
import type { CheckedOutcome, SelfCheck } from "@/lib/rollouts/self-check";
import { describeSelfCheck, smallestEffectText } from "@/lib/rollouts/wording/notes";

const DEFINITION =
  "It splits the recently active players of your own log into two random halves, again and again, and looks at the result after each day. The halves never really differ, so any difference that it finds is a false alarm. The smallest effect is one that these days would show four times in five, with every such player enrolled.";

const COLUMNS: Column<CheckedOutcome>[] = [
  {
    header: "Outcome",
    value: ({ outcome }) => outcome.label,
    cell: ({ outcome, reason }) => (
      <>
        {outcome.label}
        {reason && <small>{asSentence(reason)}</small>}
      </>
    ),
  },
  { header: "False alarms", value: (row) => row.falseAlarms, format: "share" },
  { header: "With a daily t-test instead", value: (row) => row.fixedHorizonAlarms, format: "share" },
  { header: "Smallest effect", align: "right", value: (row) => row.smallestEffect, cell: smallestEffectText },
];

/** `check` is null until someone asks for it. */
export function SelfCheckPanel({ check }: { check: SelfCheck | null }): ReactNode {
  return (
    <Panel
      flush
      id="self-check"
      title="Self-check"
      definition={DEFINITION}
      summary={
        check
          ? describeSelfCheck(check)
          : "See how often the method errs on your own log, and what four weeks can show."
      }
      actions={!check && <ButtonLink href="/outcomes?check=1">Run the self-check</ButtonLink>}
    >
      {check && <Table label="Self-check" columns={COLUMNS} rows={check.outcomes} />}
    </Panel>
  );
}
