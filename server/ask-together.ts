import { setImmediate } from "node:timers/promises";
import { type Context, shared } from "@/server/context";

/** Everyone who asks before the query has set out shares it, so no answer is older than its question. */
export function askTogether<Answer>(
  context: Context,
  name: string,
  ask: () => Promise<Answer>,
): Promise<Answer> {
  const question = shared(context, `asking ${name}`, (): { pending?: Promise<Answer> } => ({}));
  question.pending ??= setImmediate().then(() => {
    question.pending = undefined;
    return ask();
  });
  return question.pending;
}
