import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Panel } from "@/components/ui/panel";
import type { ScenarioReport } from "@/lib/tuning/report";
import { handOverText } from "@/lib/tuning/wording";

export function HandOverPanel({ report }: { report: ScenarioReport }): ReactNode {
  const file = `${JSON.stringify(report.scenario, null, 2)}\n`;
  return (
    <Panel
      title="For the engineers"
      summary="The scenario in words, and as the file that report scenario reads."
      actions={
        <a
          className={buttonClass({ size: "sm" })}
          download="scenario.json"
          href={`data:application/json,${encodeURIComponent(file)}`}
        >
          Download scenario.json
        </a>
      }
      wide
    >
      <div className="grid items-start gap-3 lg:grid-cols-[2fr_1fr]">
        <CodeBlock label="the summary" code={handOverText(report)} />
        <CodeBlock label="the scenario file" code={file} />
      </div>
    </Panel>
  );
}
