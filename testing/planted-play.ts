import { COMPOSITE_WEIGHTS, STATE_METRICS } from "@/lib/game";
import { playerId } from "./game-rows";
import { DAYS, experienceOf } from "./simulated-play";

/** Simulated play with `adjustments` made to its Bayesian scores, one message at a time. */
export function adjustedPlay(days, adjustments) {
  return days.map((messages) =>
    messages.map((message) => {
      const changed = { ...message, bay_composite: 0 };
      const experience = experienceOf(message.total);
      for (const metric of STATE_METRICS) {
        const here = { metric, chapter: message.chapter, experience };
        let score = message[`bay_${metric}`];
        for (const { scale = 1, offset = 0, ...where } of adjustments)
          if (Object.keys(where).every((key) => where[key] === here[key])) score = score * scale + offset;
        changed[`bay_${metric}`] = Math.max(0, Math.min(100, score));
        changed.bay_composite += COMPOSITE_WEIGHTS[metric] * changed[`bay_${metric}`];
      }
      return changed;
    }),
  );
}

export function logRowsOf(days) {
  return days.flat().map(({ day, player, total, latency, cohort: _, group: __, ...columns }) => ({
    ...columns,
    user_id: playerId(player),
    timestamp: new Date(DAYS[day].start + total * 1000),
    total_messages: total,
    bayesian_latency_ms: latency,
  }));
}
