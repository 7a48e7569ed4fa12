import { BOSS_THRESHOLDS, CHAPTERS, COMPOSITE_WEIGHTS, STATE_METRICS } from "@/lib/game";
import { asList } from "@/lib/phrases";
import { HIGH_TENSION, SURPRISE_TIER_STARTS } from "@/lib/state/vocabulary";

const WEIGHTS = asList(
  STATE_METRICS.map((metric) => `${Math.round(100 * COMPOSITE_WEIGHTS[metric])}% ${metric}`),
);
const THRESHOLDS = asList(CHAPTERS.map((chapter) => String(BOSS_THRESHOLDS[chapter])));

/** The one word for each thing, on pages, in commands, in alerts and in the docs. */
export const GLOSSARY: Record<string, Record<string, string>> = {
  "The game": {
    "Deterministic scorer": "The scorer that the game runs on today. It follows fixed rules.",
    "Bayesian scorer": "The new scorer. It keeps an estimate of each score, and how sure it is of it.",
    Shadow:
      "The first phase. Both scorers score every message, but only the deterministic one affects players.",
    Metric: "One side of the relationship, scored from 0 to 100: intimacy, passion, trust or secureness.",
    Composite: `The four metrics as one score from 0 to 100: ${WEIGHTS}.`,
    "Boss threshold": `The composite at which a chapter's boss encounter opens. For chapters 1 to 5 it is ${THRESHOLDS}.`,
    Experience: "How many messages a player had sent when they wrote a message.",
    Session: "A run of one player's messages with no pause of more than 30 minutes.",
  },
  "Comparing the scorers": {
    "Messages compared": "The messages that have a usable score from both scorers.",
    "Average gap":
      "How far apart the scorers are on a message, in points, whichever is higher. Statisticians call it the mean absolute error, and scripts get it as mae.",
    Bias: "The Bayesian score minus the deterministic one, on average. Above zero, the Bayesian scorer runs high.",
    Correlation: "How closely the two scores rise and fall together. At 1 they do so perfectly.",
    Premature: "The Bayesian scorer reached a boss threshold that the deterministic one had not.",
    Missed: "The deterministic scorer reached a boss threshold that the Bayesian one had not.",
    "95% interval":
      "The confidence interval: the values that the data leaves plausible. It narrows with more players, and hardly with more messages from the same players.",
    "p99 latency":
      "The time within which the Bayesian scorer handles 99 of 100 messages. The p50 is the time for half of them.",
    Finding: "A place where the scorers differ by more than chance would explain.",
  },
  "A player's state": {
    State: "What the Bayesian scorer holds about one player at present.",
    Mood: "How the companion feels toward the player.",
    Engagement: "A player's way of playing. It is no clinical label.",
    "Average probability":
      "A state gives each mood or pattern a probability. This is its mean over players, whereas a count takes only each player's likeliest one.",
    Surprise: `How unlikely the scorer found a message. It is measured in nats: at ${SURPRISE_TIER_STARTS[2]}, where tier 2 begins, the chance was about 1 in ${Math.round(Math.exp(SURPRISE_TIER_STARTS[2]))}, and at ${SURPRISE_TIER_STARTS[3]}, where tier 3 begins, 1 in ${Math.round(Math.exp(SURPRISE_TIER_STARTS[3]))}.`,
    Tension: `Builds up with surprises. Above ${HIGH_TENSION}, a boss encounter is near.`,
    "Safety limit":
      "A player is over it when more than a quarter of their recent messages were negative in tone.",
    Archived:
      "The game has marked the player as idle for 180 days. They count as active again once they write.",
  },
  "Rolling out": {
    Phase:
      "One of the four steps by which the Bayesian scorer takes over: shadow, skip and timing, emotions, and launch.",
    Gate: "The checks that end a phase. It passes when all of them do, fails when any does, and is otherwise undecided.",
    Rollout: "The experiment of one phase, which gives the new behaviour to a growing share of players.",
    Cohort:
      "The name under which the game groups a player, such as control. It decides what the player gets.",
    Arm: "A cohort within one rollout, with the players who count in that rollout's results.",
    Control: "The cohort that keeps the deterministic game, against which the others are measured.",
    Guardrail:
      "An outcome that must not get worse by more than its margin. One that is shown to do so calls for a roll-back.",
    Ramp: "To change the share of eligible players that a rollout enrols.",
    "Roll back": "To return everyone in a phase to control.",
    "Sample ratio":
      "Whether the arms are as large as their weights intend. If they are not, the results cannot be trusted.",
  },
};
