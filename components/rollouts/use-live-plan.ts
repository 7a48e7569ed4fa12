import { type RefObject, useCallback, useEffect, useRef, useState } from "react";
import type { Action } from "@/lib/action-result";
import type { PlanInput } from "@/lib/rollouts/lifecycle/inputs";
import type { Plan } from "@/lib/rollouts/plan";

const TYPING_PAUSE_MS = 400;

/** `plan` is undefined until the first answer, and null while the form cannot be planned. */
type LivePlan = { plan: Plan | null | undefined; replan: () => void };

/** Plans what a form holds, shortly after each call of `replan`. */
export function useLivePlan(
  form: RefObject<HTMLFormElement | null>,
  action: Action<PlanInput, Plan>,
  designOf: (values: Record<string, string>) => PlanInput,
): LivePlan {
  const [plan, setPlan] = useState<Plan | null>();
  const timer = useRef<number>(undefined);
  // Every answer refreshes the page, which hands over the action anew. Depending on it would plan for ever.
  const [firstAction] = useState(() => action);

  const replan = useCallback(() => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(async () => {
      if (!form.current) return;
      const values = Object.fromEntries(new FormData(form.current)) as Record<string, string>;
      const result = await firstAction(designOf(values)).catch(() => null);
      setPlan(result?.ok ? result.value : null);
    }, TYPING_PAUSE_MS);
  }, [firstAction, designOf, form]);

  useEffect(() => {
    replan();
    return (): void => clearTimeout(timer.current);
  }, [replan]);
  return { plan, replan };
}
