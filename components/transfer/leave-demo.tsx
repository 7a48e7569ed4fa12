"use client";

import type { ReactNode } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import type { Action } from "@/lib/action-result";

type Nothing = Record<string, never>;

export function LeaveDemo({ leave }: { leave: Action<Nothing, void> }): ReactNode {
  return (
    <ActionDialog
      trigger={<Button className="self-start">Replace the demo with my data</Button>}
      title="Replace the demo with your data"
      description="This deletes the simulated game and everything recorded here: rollouts, decisions, ratings, notes, signals, saved views and changed limits. People, tokens and the webhook stay. It cannot be undone."
      action={leave}
      input={(): Nothing => ({})}
      submit="Delete the demo"
      danger
    />
  );
}
