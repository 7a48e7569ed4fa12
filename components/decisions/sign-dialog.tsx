"use client";

import { type ReactNode, useState } from "react";
import { v4 as uuid } from "uuid";
import type { z } from "zod";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { SelectField, TextArea } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { useNavigate } from "@/components/ui/use-navigate";
import type { Action } from "@/lib/action-result";
import { DECISION_LABELS, DECISIONS, type Decision, recordHref } from "@/lib/decisions/record";
import type { SeenGate, SigningInput } from "@/lib/decisions/signing";
import type { GateReport } from "@/lib/gates/report";

type Props = {
  gate: Pick<GateReport, "gate" | "answer" | "filters"> & { seen: SeenGate };
  sign: Action<z.input<SigningInput>, string>;
};

const OPTIONS = DECISIONS.map((value) => ({ value, label: DECISION_LABELS[value] }));
const TONES = { pass: "good", fail: "bad", undecided: "info" } as const;

function SignForm({ gate: live, sign }: Props): ReactNode {
  // The page refreshes under the dialog, and what counts is the gate that the signer began with.
  const [{ gate, seen, answer, filters }] = useState(live);
  const { verdict } = seen;
  // One key whatever is typed, so that correcting an unconfirmed try cannot sign twice.
  const [key] = useState(() => uuid());
  const [decision, setDecision] = useState<Decision>(verdict === "pass" ? "go" : "wait");
  const navigate = useNavigate();
  const form = useAction(sign, { onDone: (id) => navigate(recordHref(id)) });
  const overrides = decision === "go" && verdict !== "pass";
  return (
    <Form
      form={form}
      input={({ reason = "" }): z.input<SigningInput> => ({
        gate,
        filters,
        seen,
        decision,
        reason,
        key,
      })}
    >
      <Notice tone={TONES[verdict]}>{answer}</Notice>
      <SelectField
        name="decision"
        label="Decision"
        options={OPTIONS}
        value={decision}
        onChange={({ target }): void => setDecision(target.value as Decision)}
        hint={
          overrides
            ? "The record will say that you went on although the gate had not passed."
            : "Signing moves no player: ramp or roll back on the rollout’s page."
        }
      />
      <TextArea name="reason" label="Reason" hint="Player ids are left out of the record." />
      <SubmitButton>Sign</SubmitButton>
    </Form>
  );
}

export function SignDialog(props: Props): ReactNode {
  return (
    <Dialog
      title={`Sign gate ${props.gate.gate}`}
      description="This stores your decision with the figures, filters and limits as they stand. It cannot be edited."
      trigger={<Button variant="primary">Sign this gate</Button>}
    >
      <SignForm {...props} />
    </Dialog>
  );
}
