"use client";

import type { ReactNode } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import type { Action } from "@/lib/action-result";
import type { SavedScenario, Saving } from "@/lib/tuning/saved";

export type RemoveAction = Action<{ id: number }, void>;

export function SaveScenario({
  action,
  ...given
}: Pick<Saving, "scenario" | "filters"> & { action: Action<Saving, void> }): ReactNode {
  return (
    <ActionDialog
      title="Save this scenario"
      description="It is kept as last rescored, with its figures in this view, so that a release can be held against them."
      trigger={<Button variant="primary">Save scenario</Button>}
      submit="Save"
      action={action}
      input={({ name = "" }, idempotencyKey) => ({ ...given, name, idempotencyKey })}
    >
      <TextField name="name" label="Name" autoComplete="off" />
    </ActionDialog>
  );
}

export function RemoveScenario({
  id,
  name,
  action,
}: Pick<SavedScenario, "id" | "name"> & { action: RemoveAction }): ReactNode {
  return (
    <ActionDialog
      title={`Remove “${name}”?`}
      description="It leaves this list. A release that came from it keeps its prediction."
      trigger={
        <Button size="sm" variant="ghost" aria-label={`Remove ${name}`}>
          Remove
        </Button>
      }
      submit="Remove"
      danger
      action={action}
      input={() => ({ id })}
    />
  );
}
