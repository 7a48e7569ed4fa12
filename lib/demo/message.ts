import type { Dice } from "@/lib/demo/dice";
import { clamp, stored } from "@/lib/demo/numbers";
import type { Player, Scores } from "@/lib/demo/player";
import { BIAS, MIXED_SIGNALS } from "@/lib/demo/story";
import { compositeOf, STATE_METRICS } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { posteriorMean } from "@/lib/state/derived";
import { priorOf } from "@/lib/state/priors";
import { ENGAGEMENT_PATTERNS, TIMINGS, VICES } from "@/lib/state/vocabulary";

/** What the game observes of one message. */
export type Message = {
  /** How well it served each metric, on 0–1, as each scorer reads it. */
  evidence: { deterministic: Scores; bayesian: Scores };
  valence: number;
  skipped: boolean;
  /** Indexes into the vocabularies. */
  timing: number;
  pattern: number;
  vice: number | null;
};

function habitual(dice: Dice, habit: number, choices: number, fidelity: number): number {
  return dice.chance(fidelity) ? habit : Math.floor(dice.uniform() * choices);
}

export function writeMessage(
  dice: Dice,
  { traits, chapter, totalMessages, session }: Player,
  treated: boolean,
): Message {
  const familiarity = 0.17 * (1 - Math.exp(-totalMessages / 220));
  const tone = dice.normal(session.quarrel ? -0.17 : 0.015, 0.1);
  const truth = recordOf(STATE_METRICS, (metric) =>
    dice.normal(traits.affinity[metric] + familiarity + tone, 0.07),
  );
  const read = (signal: number): number => clamp(dice.normal(signal, 0.1), 0.02, 0.98);
  const planted = (metric: string): number =>
    metric === BIAS.metric && chapter === BIAS.chapter ? BIAS.evidence : 0;
  const valence = 0.4 + 2.4 * tone + 1.3 * (traits.affinity.secureness - 0.6);
  const pull = Math.abs(compositeOf(traits.misread)) >= MIXED_SIGNALS.misread ? MIXED_SIGNALS.pull : 0;
  return {
    evidence: {
      deterministic: recordOf(STATE_METRICS, (metric) => read(truth[metric])),
      bayesian: recordOf(STATE_METRICS, (metric) =>
        read(truth[metric] + traits.misread[metric] + planted(metric)),
      ),
    },
    valence: stored(clamp(valence + pull * (MIXED_SIGNALS.valence - valence), -1, 1)),
    // The deterministic game skips at the chapter's rate; the Bayesian one adapts to the player.
    skipped: dice.chance(treated ? traits.patience : posteriorMean(priorOf(chapter, "skip"))),
    timing: clamp(Math.round(dice.normal(3.4 - 0.5 * chapter, 1)), 0, TIMINGS.length - 1),
    pattern: habitual(dice, traits.pattern, ENGAGEMENT_PATTERNS.length, 0.55),
    vice: dice.chance(0.35) ? habitual(dice, traits.vice, VICES.length, 0.5) : null,
  };
}
