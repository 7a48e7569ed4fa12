import type { TrendPoint } from "@/lib/agreement/report";
import { formatAs, plural } from "@/lib/format";
import type { LatencySummary } from "@/lib/latency/report";
import type { Change, Outcome } from "@/lib/notes/changes";
import type { Sides } from "@/lib/notes/differences";
import type { Windows } from "@/lib/notes/windows";
import { lowerFirst } from "@/lib/phrases";
import type { Status } from "@/lib/summaries/status";

export type Comparison = {
  status: Status;
  answer: string;
  windows: Windows;
  /** The days after the note have not all ended. */
  partial: boolean;
  messages: Sides<number>;
  /** Empty while the log is still being read. */
  changes: Change[];
  trends: { agreement: TrendPoint[]; latency: LatencySummary["trend"] };
};

export function isReal({ outcome }: Change): boolean {
  return outcome === "better" || outcome === "worse" || outcome === "moved";
}

function relativeSize({ before, after }: Change): number {
  return Math.abs(after! - before!) / (Math.abs(before!) + Math.abs(after!));
}

const VERBS: Partial<Record<Outcome, string>> = { better: "improved", worse: "worsened" };

function phrase({ label, format, before, after, outcome }: Change): string {
  return `${lowerFirst(label)} ${VERBS[outcome] ?? "went"} from ${formatAs(format, before)} to ${formatAs(format, after)}`;
}

/** The largest change for the better and the largest for the worse, so that neither hides the other. */
function headlineChanges(real: Change[]): Change[] {
  // A bias near zero moves by a large share of itself, so the other figures lead.
  const ranked = real.toSorted(
    (a, b) => Number(a.figure === "bias") - Number(b.figure === "bias") || relativeSize(b) - relativeSize(a),
  );
  const leading = ["better", "worse"].flatMap((kind) => ranked.find(({ outcome }) => outcome === kind) ?? []);
  return leading.length > 0 ? leading : ranked.slice(0, 1);
}

export function describeChanges(changes: Change[], messages: Sides<number>): string {
  if (changes.length === 0) return "The log is still being read, so there is no comparison yet.";
  if (messages.before === 0)
    return "The log holds no messages from the days before this note, so there is nothing to compare.";
  if (messages.after === 0)
    return "No messages have been counted since this note, so there is nothing to compare yet.";

  const real = changes.filter(isReal);
  const named = headlineChanges(real);
  if (named.length > 0) {
    const others = real.length - named.length;
    return `After this note, ${named.map(phrase).join(", but ")}${others > 0 ? `; ${plural(others, "other figure")} also changed` : ""}.`;
  }
  const swing = changes.findLast(({ outcome }) => outcome === "swing");
  if (swing)
    return `No steady change followed this note: ${phrase(swing)}, but it swings too much to be sure.`;
  const unknown = changes.filter(({ outcome }) => outcome === "unknown").length;
  if (unknown === changes.length)
    return "There is too little data around this note to tell a change from noise.";
  return `Nothing clearly changed after this note${unknown > 0 ? `, though there is too little data to judge ${plural(unknown, "figure")}` : ""}.`;
}
