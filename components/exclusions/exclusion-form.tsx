"use client";

import { type ReactNode, useState } from "react";
import type { z } from "zod";
import { useDisplay } from "@/components/ui/display";
import { SelectField, TextArea, TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import { Panel } from "@/components/ui/panel";
import { useAction } from "@/components/ui/use-action";
import type { Action } from "@/lib/action-result";
import type { newExclusionSchema } from "@/lib/exclusions/inputs";

const KINDS = [
  { value: "time", label: "A stretch of time, such as an incident" },
  { value: "players", label: "Players, such as test accounts or bots" },
];

type Props = {
  action: Action<z.input<typeof newExclusionSchema>, void>;
  /** What a finding or a player's page proposes. */
  proposed: { start?: string; end?: string; players?: string };
};

export function ExclusionForm({ action, proposed }: Props): ReactNode {
  const { timeZone } = useDisplay();
  const [kind, setKind] = useState(proposed.players ? "players" : "time");
  const [added, setAdded] = useState(0);
  const form = useAction(action, { onDone: () => setAdded(added + 1) });
  const { start, end, players: ids } = added === 0 ? proposed : ({} as Props["proposed"]);
  return (
    <Panel
      title="Add an exclusion"
      summary="It applies to every page, report, gate and alert, for everyone. Nothing is deleted."
    >
      <Form
        key={added}
        form={form}
        className="grid max-w-2xl gap-3 sm:grid-cols-2"
        input={({ from = "", to = "", players = "", reason = "" }, idempotencyKey) =>
          kind === "time"
            ? { kind: "time" as const, from, to, reason, idempotencyKey }
            : { kind: "players" as const, players, reason, idempotencyKey }
        }
      >
        <SelectField
          name="kind"
          label="Leave out"
          className="col-span-full"
          options={KINDS}
          value={kind}
          onChange={({ target }) => setKind(target.value)}
        />
        {kind === "time" ? (
          <>
            <TextField
              type="datetime-local"
              name="from"
              label="From"
              hint={`In ${timeZone}.`}
              defaultValue={start}
            />
            <TextField
              type="datetime-local"
              name="to"
              label="Until"
              hint="This minute counts again."
              defaultValue={end}
            />
          </>
        ) : (
          <TextArea
            name="players"
            label="Player ids"
            hint="One on each line. Their later messages are left out too."
            className="col-span-full"
            defaultValue={ids?.replaceAll(",", "\n")}
          />
        )}
        <TextArea
          name="reason"
          rows={2}
          label="Reason"
          hint="Every affected page shows it, and it goes into the audit trail with your name."
          className="col-span-full"
        />
        <SubmitButton className="justify-self-start">Exclude</SubmitButton>
      </Form>
    </Panel>
  );
}
