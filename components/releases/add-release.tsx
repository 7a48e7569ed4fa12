"use client";

import type { ReactNode } from "react";
import type { z } from "zod";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { useDisplay } from "@/components/ui/display";
import { type Option, SelectField, TextArea, TextField } from "@/components/ui/fields";
import type { Action } from "@/lib/action-result";
import type { newReleaseSchema } from "@/lib/releases/inputs";

type Props = { action: Action<z.input<typeof newReleaseSchema>, void>; scenarios: Option[] };

export function AddRelease({ action, scenarios }: Props): ReactNode {
  const { timeZone } = useDisplay();
  return (
    <ActionDialog
      title="Name a release"
      description="Every message from that time on belongs to it, until the next release."
      trigger={<Button variant="primary">Name a release</Button>}
      submit="Save"
      action={action}
      input={({ name = "", at, description = "", scenarioId }, idempotencyKey) => ({
        ...{ name, description, idempotencyKey },
        at: at || undefined,
        scenarioId: scenarioId || undefined,
      })}
    >
      <TextField name="name" label="Name" placeholder="v2" />
      <TextField
        type="datetime-local"
        name="at"
        label="Went live"
        hint={`In ${timeZone}. Leave it empty for now.`}
      />
      {scenarios.length > 0 && (
        <SelectField
          name="scenarioId"
          label="Came from the scenario"
          hint="Its prediction is then set against what happens."
          options={[{ value: "", label: "None" }, ...scenarios]}
        />
      )}
      <TextArea name="description" rows={2} label="What changed" />
    </ActionDialog>
  );
}
