import type { ReactNode } from "react";
import { Panel } from "@/components/ui/panel";
import { PanelData } from "@/components/ui/panel-data";
import { Time } from "@/components/ui/time";
import { plural } from "@/lib/format";
import type { TakenStep } from "@/lib/rollouts/lifecycle/steps";

const CSV_HEAD = ["At", "Step", "Players", "By", "Reason", "Reason past the gate"];

function Step({ step: { summary, players, actor, at, reason, gate } }: { step: TakenStep }): ReactNode {
  return (
    <li className="wrap-anywhere border-l-2 pl-3">
      <p className="font-medium">
        {summary}
        {players > 0 && <span className="font-normal text-muted"> · {plural(players, "player")}</span>}
      </p>
      <p className="whitespace-pre-line">{reason}</p>
      {gate && (
        <p className="text-warn">
          Past gate {gate.gate}, which {gate.verdict === "fail" ? "had failed" : "was undecided"}:{" "}
          {gate.reason}
        </p>
      )}
      <p className="text-muted text-xs">
        {actor} · <Time at={at} />
      </p>
    </li>
  );
}

export function StepsPanel({ steps }: { steps: TakenStep[] }): ReactNode {
  const rows = steps.map((step) => [
    new Date(step.at).toISOString(),
    step.summary,
    step.players,
    step.actor,
    step.reason,
    step.gate?.reason,
  ]);
  return (
    <Panel title="History" empty={steps.length === 0 && "Nobody has taken a step here yet."}>
      <PanelData label="History" rows={[CSV_HEAD, ...rows]} />
      <ol aria-label="History" className="flex flex-col gap-3">
        {steps.map((step) => (
          <Step key={step.id} step={step} />
        ))}
      </ol>
    </Panel>
  );
}
