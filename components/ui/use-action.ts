import { unstable_rethrow } from "next/navigation";
import { useRef, useState, useTransition } from "react";
import { v4 as uuid } from "uuid";
import type { Action } from "@/lib/action-result";

type Failure = { message: string | null; fields: Record<string, string> };

export type ActionState<Input> = Failure & {
  run: (input: Input) => void;
  pending: boolean;
  /** The same until the action succeeds, so that a double click or a retry applies once. */
  idempotencyKey: () => string;
};

const NO_FAILURE: Failure = { message: null, fields: {} };
const NO_ANSWER: Failure = { message: "The server did not confirm this. Try again.", fields: {} };

export function useAction<Input, Value>(
  action: Action<Input, Value>,
  { onDone }: { onDone?: (value: Value) => void } = {},
): ActionState<Input> {
  const [pending, startTransition] = useTransition();
  const [failure, setFailure] = useState(NO_FAILURE);
  const key = useRef<string>(null);

  async function send(input: Input): Promise<void> {
    const result = await action(input).catch((error) => {
      unstable_rethrow(error);
      return { ok: false as const, ...NO_ANSWER };
    });
    setFailure(result.ok ? NO_FAILURE : result);
    if (!result.ok) return;
    key.current = null;
    onDone?.(result.value);
  }

  return {
    message: failure.message,
    fields: failure.fields,
    pending,
    run: (input) => startTransition(() => send(input)),
    idempotencyKey: () => (key.current ??= uuid()),
  };
}
