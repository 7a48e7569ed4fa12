"use client";

import type { ReactNode } from "react";
import { ConfirmAction } from "@/components/erasure/confirm-action";
import { Button } from "@/components/ui/button";
import type { Action } from "@/lib/action-result";
import type { Withdrawal } from "@/lib/input-fields";

type Props = { id: number; what: string; effect: string; action: Action<Withdrawal, void> };

export function WithdrawButton({ id, what, effect, action }: Props): ReactNode {
  return (
    <ConfirmAction
      title={`Withdraw ${what}?`}
      description={effect}
      trigger={<Button aria-label={`Withdraw ${what}`}>Withdraw</Button>}
      submit="Withdraw"
      action={action}
      input={({ reason = "" }, idempotencyKey) => ({ id, reason, idempotencyKey })}
    />
  );
}
