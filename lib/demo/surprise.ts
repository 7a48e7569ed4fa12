import { sum } from "d3-array";
import { clamp, stored, toward } from "@/lib/demo/numbers";
import type { StateDocument } from "@/lib/state/document";
import { SURPRISES_KEPT, VALENCES_KEPT } from "@/lib/state/vocabulary";

const USUAL_VALENCE = 0.35;
const VALENCE_SD = 0.335;
const LEAST_SURPRISE = 1.2;
const TENSION_MEMORY = 0.88;

const fading = (halfLife: number): number => 1 - 0.5 ** (1 / halfLife);

/** Surprise is how unlikely a valence was, given the recent ones. It builds tension, and unkind messages build stress. */
export function updateSurprise(
  { surprise, stress, recent_valences }: StateDocument,
  valence: number,
): Pick<StateDocument, "surprise" | "stress" | "recent_valences"> {
  const expected = (sum(recent_valences) + USUAL_VALENCE) / (recent_valences.length + 1);
  const nats = stored(LEAST_SURPRISE + ((valence - expected) / VALENCE_SD) ** 2 / 2);
  const strain = clamp(0.45 - 1.1 * valence, 0, 1);
  return {
    surprise: {
      history: [...surprise.history, nats].slice(-SURPRISES_KEPT),
      last_value: nats,
      tension: stored(Math.min(1, TENSION_MEMORY * surprise.tension + 0.14 * Math.max(0, nats - 1.7))),
    },
    stress: {
      acute: toward(stress.acute, strain, fading(3)),
      chronic: toward(stress.chronic, strain, fading(23)),
    },
    recent_valences: [...recent_valences, valence].slice(-VALENCES_KEPT),
  };
}
