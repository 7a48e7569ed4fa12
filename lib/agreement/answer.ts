import type { AgreementSummary } from "@/lib/agreement/report";
import type { Finding } from "@/lib/findings/finding";
import { formatPoints, plural } from "@/lib/format";
import type { Metric } from "@/lib/game";

export function agreementAnswer(
  { messages, metrics }: AgreementSummary,
  metric: Metric,
  findings: Finding[],
): string {
  const { mae } = metrics[metric];
  if (messages === 0) return "No messages were logged in this view.";
  if (mae === null)
    return `None of the ${plural(messages, "message")} in this view has both ${metric} scores.`;

  const gap = `The scorers are ${formatPoints(mae)} points apart on ${metric === "composite" ? "the composite" : metric}, on average.`;
  const main = findings.find(
    (finding) =>
      finding.share !== null &&
      (metric === "composite" ||
        ("parts" in finding && finding.parts.some((part) => part.metric === metric))),
  );
  return main ? `${gap} ${main.headline}.` : gap;
}
