import type { Alert, Reading } from "@/lib/alerts/alert";

type Transitions = { fire: Reading[]; recover: { id: number; recovery: string }[] };

const NO_LONGER_WATCHED = "Its rollout or arm has ended, so it is no longer watched.";

/** What a check changes. Only a rollout's conditions ever leave the readings. */
export function transitionsOf(firing: Pick<Alert, "id" | "condition">[], readings: Reading[]): Transitions {
  const open = new Set(firing.map(({ condition }) => condition));
  return {
    fire: readings.filter(({ state, condition }) => state === "firing" && !open.has(condition)),
    recover: firing.flatMap(({ id, condition }) => {
      const reading = readings.find((reading) => reading.condition === condition);
      if (!reading) return { id, recovery: NO_LONGER_WATCHED };
      return reading.state === "clear" ? { id, recovery: reading.detail } : [];
    }),
  };
}
