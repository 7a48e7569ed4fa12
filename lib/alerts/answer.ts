import type { Alert } from "@/lib/alerts/alert";
import { plural } from "@/lib/format";

/** `firing` has the critical ones first. */
export function alertsAnswer(firing: Alert[], wasChecked: boolean): string {
  const [first, ...others] = firing;
  if (!first) return wasChecked ? "No alert is firing." : "The first check has not run yet.";
  const rest = others.length === 0 ? "" : `, and ${plural(others.length, "other")}`;
  return `${plural(firing.length, "alert is", "alerts are")} firing: “${first.title}”${rest}.`;
}
