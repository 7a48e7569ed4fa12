import { enteredDefinitions } from "@/lib/gates/entered-criteria";
import type { Gate } from "@/lib/gates/gates";
import type { LimitName, Limits } from "@/lib/gates/limits";
import { recordOf } from "@/lib/records";

const EXPERIMENT: LimitName[] = ["sessionMargin", "sampleRatioP"];
const CRISES: LimitName[] = ["crisisShareLow", "crisisShareHigh"];

const MEASURED: Record<Gate, LimitName[]> = {
  1: ["compositePearson", "compositeMae", "prematureThresholds", "shadowP99Ms"],
  2: [...EXPERIMENT, "retentionMargin"],
  3: [...EXPERIMENT, ...CRISES],
  4: [...EXPERIMENT, "retentionMargin", ...CRISES],
};

/** The limits that can change this gate's verdict. */
export function limitsOfGate(gate: Gate, limits: Limits): Partial<Limits> {
  const entered = enteredDefinitions(gate).flatMap(([, { share }]) => (share ? [share[1]] : []));
  return recordOf<LimitName, number>(
    [`gate${gate}Days`, ...MEASURED[gate], ...entered],
    (name) => limits[name],
  );
}
