import { stored } from "@/lib/demo/numbers";
import { recordOf } from "@/lib/records";
import { dominantOf } from "@/lib/state/derived";
import type { StateDocument } from "@/lib/state/document";
import { MOODS, type Mood, PLAYER_EMOTIONS, type PlayerEmotion } from "@/lib/state/vocabulary";
import { sharesOf } from "@/lib/state/weights";

/** The valence that is typical of a feeling, and how common the feeling is. */
type Feeling = { valence: number; share: number };

const COMPANION: Record<Mood, Feeling & { cause: string }> = {
  content: { valence: 0.44, share: 0.27, cause: "A run of easy, warm messages" },
  playful: { valence: 0.62, share: 0.22, cause: "Teasing that landed well" },
  anxious: { valence: 0.25, share: 0.15, cause: "Mixed signals from the player" },
  guarded: { valence: 0.1, share: 0.14, cause: "A dismissive reply" },
  confrontational: { valence: -0.17, share: 0.11, cause: "A boundary was pushed" },
  withdrawn: { valence: -0.03, share: 0.11, cause: "A quarrel left unresolved" },
};

const PLAYER: Record<PlayerEmotion, Feeling> = {
  positive: { valence: 0.6, share: 0.35 },
  neutral: { valence: 0.3, share: 0.27 },
  concerned: { valence: 0.1, share: 0.14 },
  frustrated: { valence: -0.1, share: 0.1 },
  sad: { valence: -0.2, share: 0.08 },
  angry: { valence: -0.45, share: 0.06 },
};

const PERSISTENCE = 0.88;
const VALENCE_SD = 0.3;

/** One step of a hidden Markov filter. */
function filtered(belief: number[], feelings: Feeling[], valence: number): number[] {
  const weights = feelings.map((feeling, index) => {
    const predicted = PERSISTENCE * (belief[index] ?? 0) + (1 - PERSISTENCE) * feeling.share;
    return predicted * Math.exp(-(((valence - feeling.valence) / VALENCE_SD) ** 2) / 2);
  });
  return sharesOf(weights).map(stored);
}

export function updateEmotions(
  { emotional, player_emotion }: StateDocument,
  valence: number,
): Pick<StateDocument, "emotional" | "player_emotion"> {
  const belief = filtered(
    MOODS.map((mood) => emotional.state_probabilities[mood]),
    MOODS.map((mood) => COMPANION[mood]),
    valence,
  );
  const likeliest = dominantOf(MOODS, belief);
  const mood =
    likeliest === "tied" || likeliest === emotional.current_state
      ? { ...emotional, messages_in_state: emotional.messages_in_state + 1 }
      : { current_state: likeliest, messages_in_state: 1, transition_cause: COMPANION[likeliest].cause };
  const estimate = filtered(
    player_emotion.estimate,
    PLAYER_EMOTIONS.map((emotion) => PLAYER[emotion]),
    valence,
  );
  return {
    emotional: { ...mood, state_probabilities: recordOf(MOODS, (_, index) => belief[index] ?? 0) },
    player_emotion: { ...player_emotion, estimate },
  };
}
