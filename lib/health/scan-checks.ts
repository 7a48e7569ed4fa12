import { formatCount, formatShare, plural, shortId } from "@/lib/format";
import { affectedHref, type ScannedList } from "@/lib/health/affected";
import { type Example, ok, type Result } from "@/lib/health/report";
import { DIVERGENCE_CONVENTIONS, type MessageRef, type Scan } from "@/lib/health/scan";
import { playerExample } from "@/lib/health/state-checks";
import { messagesHref } from "@/lib/messages/selection";
import { playerHref } from "@/lib/players/href";
import { LOG_RETENTION_DAYS } from "@/lib/retention";
import { ARCHIVE_AFTER_DAYS } from "@/lib/state/vocabulary";

const NEARLY_ALL = 0.99;

function messageExample({ id, userId }: MessageRef): Example {
  return { label: `Row ${id} of ${shortId(userId)}`, href: playerHref(userId, { message: id }) };
}

function allOf(check: ScannedList): Example {
  return { label: "All of them", href: affectedHref(check) };
}

export function checkRepeats({ messages, surplus, examples }: Scan["repeats"]): Result {
  if (messages === 0) return ok("No message_id is logged twice.");
  return {
    level: "warning",
    summary: `${plural(messages, "message_id is", "message_ids are")} logged more than once, in ${plural(surplus, "surplus row")}.`,
    count: messages,
    effect:
      "A row that repeats one of the same player within an hour is a retried write, and is left out of every figure. Any other counts as a message of its own.",
    fix: "Make the game's retries write a message once. After a look at the examples, this keeps the first row of each:",
    sql: "delete from bayesian_shadow_log later using bayesian_shadow_log earlier\n  where later.message_id = earlier.message_id and later.user_id = earlier.user_id and later.id > earlier.id;",
    examples: [
      ...examples.map(messageExample),
      allOf("repeats"),
      { label: "Retried writes", href: messagesHref({ range: "90d" }, { show: "repeats" }) },
    ],
  };
}

export function checkComposites({ rows, deterministic, bayesian, examples }: Scan["composites"]): Result {
  if (rows === 0) return ok("Every composite is the weighted sum of its four metrics.");
  return {
    level: "warning",
    summary: `In ${plural(rows, "row")} a composite is not the weighted sum of its metrics: ${formatCount(deterministic)} deterministic, ${formatCount(bayesian)} Bayesian.`,
    count: rows,
    effect:
      "The stored composite is used as it is, so gate 1 and the thresholds may compare two formulas, not two scorers.",
    fix: "Have both scorers use 0.30 intimacy + 0.25 passion + 0.25 trust + 0.20 secureness.",
    examples: [...examples.map(messageExample), allOf("composites")],
  };
}

export function checkDivergences({ values, matches }: Scan["divergences"]): Result {
  if (values === 0) return ok("The newest rows store no divergence to compare.");
  const most = Math.max(...matches);
  const best = DIVERGENCE_CONVENTIONS.filter((_, index) => matches[index] === most).map(({ name }) => name);
  if (most >= NEARLY_ALL * values) return ok(`The newest rows store ${best.join("; or equally ")}.`);
  const closest = most > 0 ? ` The closest is ${best[0]}, for ${formatShare(most / values)} of them.` : "";
  return {
    level: "notice",
    summary: `The newest stored divergences follow no one convention.${closest}`,
    count: values - most,
    effect:
      "None here: every figure comes from the score pairs. Other tools that read these columns may be wrong.",
    fix: "Have the game store one convention.",
  };
}

export function checkCoverage({ expected, logged, examples }: Scan["coverage"]): Result {
  if (expected === 0) return ok("There is no total_messages to compare the log with.");
  const summary = `The log holds ${formatShare(logged / expected)} of the ${plural(expected, "message")} that total_messages counts for its time.`;
  if (logged >= NEARLY_ALL * expected) return ok(summary);
  return {
    level: "warning",
    summary,
    count: expected - logged,
    effect:
      "Message outcomes read low. If writes fail on extreme values, agreement and latency read too well.",
    fix: "Look in the game's own log for failed writes, and check that every cohort is logged.",
    examples: [
      ...examples.map(({ userId, missing }) => playerExample(userId, `${formatCount(missing)} missing`)),
      allOf("coverage"),
    ],
  };
}

export function checkRetention({ logRows, idleStates }: Scan["overdue"], imported: boolean): Result {
  if (imported) return ok("Imported files are kept whole, however old their rows are.");
  if (logRows + idleStates === 0) return ok("No log row or idle state is overdue.");
  return {
    level: "warning",
    summary: `Overdue: ${plural(logRows, "log row")} past ${LOG_RETENTION_DAYS} days, and ${plural(idleStates, "unarchived state")} idle for ${ARCHIVE_AFTER_DAYS} days.`,
    count: logRows + idleStates,
    effect: "None on the figures. Players' data is kept longer than intended, and the log keeps growing.",
    fix: "Run `shadowboard maintain --apply`, or repair the game's scheduled jobs.",
  };
}
