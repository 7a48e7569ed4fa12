import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { LevelBadge } from "@/components/ui/level-badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { Alert, AlertsReport, Evaluation } from "@/lib/alerts/alert";

const DEFINITION =
  "A condition with too small a sample neither fires nor recovers. A figure must fall 5% under its limit to " +
  "recover. A critical alert needs its whole interval past the limit, and rolls back the rollouts that opted in.";

const QUIET_LABELS = { firing: "Firing", near: "Borderline", clear: "Fine", unknown: "Not checked" };

function Row({ reading, alert }: { reading: Evaluation; alert?: Alert }): ReactNode {
  const { title, href, level, detail, state, verdict } = reading;
  return (
    <li className="flex items-center justify-between gap-4 border-t px-4 py-2.5">
      <div className="wrap-anywhere min-w-0">
        <Link href={href} className="link font-medium">
          {title}
        </Link>
        <p className="text-muted text-xs">
          {detail}{" "}
          {alert ? (
            <>
              Firing since <Time at={alert.firedAt} />.
            </>
          ) : (
            level === "critical" && "Critical if it fires."
          )}
        </p>
      </div>
      {alert ? (
        <LevelBadge level={level} />
      ) : verdict && state !== "unknown" ? (
        <VerdictBadge verdict={verdict} />
      ) : (
        <Badge tone={state === "clear" ? "good" : "neutral"}>{QUIET_LABELS[state]}</Badge>
      )}
    </li>
  );
}

export function Conditions({ report: { readings, firing, checkedAt } }: { report: AlertsReport }): ReactNode {
  const rows = readings
    .map((reading) => ({ reading, alert: firing.find(({ condition }) => condition === reading.condition) }))
    .toSorted((a, b) => Number(!a.alert) - Number(!b.alert));
  return (
    <Panel
      title="What is watched"
      definition={DEFINITION}
      summary={
        checkedAt && (
          <>
            Last checked <Time at={checkedAt} />
          </>
        )
      }
      empty={!checkedAt && "The server checks them within seconds of starting."}
      flush
    >
      <ul aria-label="Conditions">
        {rows.map((row) => (
          <Row key={row.reading.condition} {...row} />
        ))}
      </ul>
    </Panel>
  );
}
