"use client";

import type { ReactNode } from "react";
import { ConfirmAction } from "@/components/erasure/confirm-action";
import { Button } from "@/components/ui/button";
import type { Action } from "@/lib/action-result";
import { type ConfirmationInput, ERASE_AFTER_DAYS } from "@/lib/erasure/vanishing";
import { plural } from "@/lib/format";

type Props = { players: number; lastAt: number; action: Action<ConfirmationInput, void> };

export function ConfirmVanishing({ players, lastAt, action }: Props): ReactNode {
  return (
    <ConfirmAction
      title={`Confirm the deletion of ${plural(players, "player")}?`}
      description={`Their cohort history, notes and ratings are erased for good ${ERASE_AFTER_DAYS} days after they vanished, or at once if that time has passed. Whoever returns before then is kept.`}
      trigger={<Button className="self-start">Confirm the deletion</Button>}
      submit="Confirm and erase"
      action={action}
      input={({ reason = "" }) => ({ lastAt, reason })}
    />
  );
}
