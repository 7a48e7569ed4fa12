import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { Alert } from "@/lib/alerts/alert";
import { alertsAnswer } from "@/lib/alerts/answer";

/** One line, or nothing while all is well. */
export function FiringAlerts({ alerts }: { alerts: Alert[] }): ReactNode {
  if (alerts.length === 0) return null;
  return (
    <Notice tone={alerts.some(({ level }) => level === "critical") ? "bad" : "warn"}>
      {alertsAnswer(alerts, true)}{" "}
      <Link href="/alerts" className="link">
        See alerts
      </Link>
    </Notice>
  );
}
