import type { ReactNode } from "react";
import { type ConditionActions, ConditionControls } from "@/components/alerts/condition-controls";
import { Badge } from "@/components/ui/badge";
import { LevelBadge } from "@/components/ui/level-badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { Alert, AlertsReport, Evaluation } from "@/lib/alerts/alert";
import { RULE_PREFIX, type StoredRule } from "@/lib/alerts/rule";
import type { Silence } from "@/lib/alerts/silence";

const DEFINITION =
  "A condition with too small a sample neither fires nor recovers. A figure must be 5% inside its limit to " +
  "recover. A critical alert needs its whole interval past the limit. Some roll back the rollouts that opted in, and say so.";

const QUIET_LABELS = { firing: "Firing", near: "Borderline", clear: "Fine", unknown: "Not checked" };

function criticalText({ level, mayRollBack, phase }: Evaluation): string {
  if (level !== "critical") return "";
  if (mayRollBack === false) return "Critical if it fires.";
  return `Critical if it fires, and rolls back ${phase === undefined ? "any rollout that" : `phase ${phase} if that`} has opted in.`;
}

type RowProps = {
  reading: Evaluation;
  alert?: Alert;
  rule?: StoredRule;
  silence?: Silence;
  actions?: ConditionActions;
};

function Row({ reading, alert, rule, silence, actions }: RowProps): ReactNode {
  const { condition, title, href, level, detail, state, verdict } = reading;
  return (
    <li className="flex flex-wrap items-center justify-end gap-x-4 gap-y-1 border-t px-4 py-2.5">
      <div className="wrap-anywhere min-w-0 grow basis-64">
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
            criticalText(reading)
          )}
        </p>
        {silence && (
          <p className="text-warn text-xs">
            Silenced until <Time at={silence.until} /> by {silence.author}: “{silence.reason}”
          </p>
        )}
      </div>
      {actions && <ConditionControls {...{ condition, title, rule, actions }} standing={silence} />}
      <div className="flex w-22 justify-end">
        {alert ? (
          <LevelBadge level={level} />
        ) : verdict && state !== "unknown" ? (
          <VerdictBadge verdict={verdict} />
        ) : (
          <Badge tone={state === "clear" ? "good" : "neutral"}>{QUIET_LABELS[state]}</Badge>
        )}
      </div>
    </li>
  );
}

export function Conditions({
  report,
  actions,
}: {
  report: AlertsReport;
  actions?: ConditionActions;
}): ReactNode {
  const { readings, firing, rules, silences, checkedAt } = report;
  const rows = readings
    .map((reading) => ({
      reading,
      alert: firing.find(({ condition }) => condition === reading.condition),
      rule: rules.find(({ id }) => RULE_PREFIX + id === reading.condition),
      silence: silences.find(({ condition }) => condition === reading.condition),
    }))
    .toSorted((a, b) => Number(!a.alert) - Number(!b.alert) || Number(!a.rule) - Number(!b.rule));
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
          <Row key={row.reading.condition} {...row} actions={actions} />
        ))}
      </ul>
    </Panel>
  );
}
