import type { Alert, Evaluation } from "@/lib/alerts/alert";
import { RULE_PREFIX } from "@/lib/alerts/rule";
import { LIMIT_FIELDS, limitValueText } from "@/lib/gates/limit-fields";
import type { Limits } from "@/lib/gates/limits";

/** `limits` are those under which it fired. */
type Firing = Pick<Alert, "id" | "condition"> & { limits: Limits };

export type Ending = { id: number; recovery: string; limitChanged?: boolean };

const NO_LONGER_WATCHED = { recovery: "Its rollout or arm has ended, so it is no longer watched." };
const RULE_GONE = { recovery: "Its rule was changed or removed.", limitChanged: true };

function endingOf({ id, limits: before }: Firing, { limit, detail }: Evaluation, limits: Limits): Ending {
  if (!limit || before[limit] === limits[limit]) return { id, recovery: detail };
  const [was, is] = [before, limits].map((each) => limitValueText(limit, each[limit]));
  const change = `The limit “${LIMIT_FIELDS[limit].label}” was changed from ${was} to ${is}.`;
  return { id, recovery: `${change} ${detail}`, limitChanged: true };
}

/** What a check changes. Only a rollout's conditions and admins' rules ever leave the readings. */
export function transitionsOf(
  firing: Firing[],
  readings: Evaluation[],
  limits: Limits,
): { fire: Evaluation[]; recover: Ending[] } {
  const open = new Set(firing.map(({ condition }) => condition));
  return {
    fire: readings.filter(({ state, condition }) => state === "firing" && !open.has(condition)),
    recover: firing.flatMap((alert) => {
      const reading = readings.find(({ condition }) => condition === alert.condition);
      if (!reading)
        return { id: alert.id, ...(alert.condition.startsWith(RULE_PREFIX) ? RULE_GONE : NO_LONGER_WATCHED) };
      return reading.state === "clear" ? endingOf(alert, reading, limits) : [];
    }),
  };
}
