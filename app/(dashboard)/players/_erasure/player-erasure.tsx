import type { ReactNode } from "react";
import type { Session } from "@/app/_guards/authorize";
import { forgetAction, resetAction, restoreAction } from "@/app/(dashboard)/players/_erasure/actions";
import { ErasurePanel } from "@/components/erasure/erasure-panel";
import { hasRole } from "@/lib/roles";
import { stateHistory } from "@/server/erasure/reset-state";

const ACTIONS = { reset: resetAction, restore: restoreAction, forget: forgetAction };

export async function PlayerErasure({
  context,
  actor,
  userId,
}: Session & { userId: string }): Promise<ReactNode> {
  if (!hasRole(actor, "admin")) return null;
  return <ErasurePanel userId={userId} actions={ACTIONS} {...(await stateHistory(context, userId))} />;
}
