import { UserError } from "@/lib/errors";

export const GATES = [1, 2, 3, 4] as const;

/** From 2 on, a gate judges the rollout of the phase with its number. */
export type Gate = (typeof GATES)[number];

export const GATE_NAMES: Record<Gate, string> = {
  1: "Shadow",
  2: "Skip and timing",
  3: "Emotions",
  4: "Launch",
};

export function isGate(number: number): number is Gate {
  return GATES.includes(number as Gate);
}

/** `status` is 404 where the number is part of an address. */
export function parseGate(text: unknown, status: 400 | 404 = 400): Gate {
  const gate = GATES.find((number) => String(number) === text);
  if (!gate) throw new UserError(`The gate must be one of ${GATES.join(", ")}.`, status);
  return gate;
}
