import { unstable_rethrow } from "next/navigation";
import { useRef, useState, useTransition } from "react";
import { v4 as uuid } from "uuid";
import type { Action } from "@/lib/action-result";

type Failure = { message: string | null; fields: Record<string, string> };

export type ActionState<Input> = Failure & {
  run: (input: Input, onSuccess?: () => void) => void;
  pending: boolean;
  /** Builds the input around an idempotency key, which only a retry of the very same input shares. */
  withKey: (build: (idempotencyKey: string) => Input) => Input;
};

const NO_FAILURE: Failure = { message: null, fields: {} };
const NO_ANSWER: Failure = { message: "The server did not confirm this. Try again.", fields: {} };

export function useAction<Input, Value>(
  action: Action<Input, Value>,
  { onDone }: { onDone?: (value: Value) => void } = {},
): ActionState<Input> {
  const [pending, startTransition] = useTransition();
  const [failure, setFailure] = useState(NO_FAILURE);
  const lastTry = useRef<{ key: string; json: string }>(null);

  function withKey(build: (idempotencyKey: string) => Input): Input {
    const last = lastTry.current;
    const key = last && JSON.stringify(build(last.key)) === last.json ? last.key : uuid();
    const input = build(key);
    lastTry.current = { key, json: JSON.stringify(input) };
    return input;
  }

  async function send(input: Input, onSuccess?: () => void): Promise<void> {
    const result = await action(input).catch((error) => {
      unstable_rethrow(error);
      return { ok: false as const, ...NO_ANSWER };
    });
    setFailure(result.ok ? NO_FAILURE : result);
    if (!result.ok) return;
    lastTry.current = null;
    onSuccess?.();
    onDone?.(result.value);
  }

  return {
    message: failure.message,
    fields: failure.fields,
    pending,
    run: (input, onSuccess) => startTransition(() => send(input, onSuccess)),
    withKey,
  };
}
