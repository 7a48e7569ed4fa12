import type { ReactNode } from "react";
import { ArmsPanel } from "@/components/rollouts/arms-panel";
import { ChecksPanel } from "@/components/rollouts/checks-panel";
import { EnrolmentPanel, RetentionPanel } from "@/components/rollouts/curve-panels";
import { GroupsPanels } from "@/components/rollouts/groups-panels";
import { OneLookPanel } from "@/components/rollouts/one-look-panel";
import { GatePanel, StatePanels } from "@/components/rollouts/result-panels";
import { ScoringPanel } from "@/components/rollouts/scoring-panel";
import { TrendPanels } from "@/components/rollouts/trend-panels";
import { PanelGrid } from "@/components/ui/panel";
import { ParamSelect } from "@/components/ui/param-select";
import { Tabs } from "@/components/ui/tabs";
import { UserError } from "@/lib/errors";
import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { BUILT_IN, type OutcomeDefinition } from "@/lib/rollouts/outcomes";
import type { RolloutReport } from "@/lib/rollouts/report";
import { rolloutHref } from "@/lib/rollouts/rollout";
import { viewHref } from "@/lib/view";
import type { Context } from "@/server/context";
import { detailOf } from "@/server/rollouts/results";

const TABS = {
  setup: "Set-up and history",
  groups: "Groups",
  time: "Over time",
  checks: "Checks",
  states: "States and scores",
  gate: "Gate",
};
type Tab = keyof typeof TABS;

type Props = { context: Context; report: RolloutReport; query: RawFilters };

export function tabHref({ rollout, attempts }: RolloutReport, tab: string, outcome?: string): string {
  return viewHref(rolloutHref(rollout.phase), {
    attempt: rollout.attempt < attempts ? rollout.attempt : null,
    exclusions: rollout.withExcluded ? "off" : null,
    tab,
    outcome,
  });
}

async function panelsOf(
  tab: Tab,
  outcome: OutcomeDefinition,
  { context, report }: Props,
): Promise<ReactNode> {
  switch (tab) {
    case "groups":
      return <GroupsPanels results={report} outcome={outcome} />;
    case "time":
      return (
        <PanelGrid>
          <TrendPanels
            results={report}
            outcome={outcome}
            trends={await detailOf(context, "trends", report)}
          />
          <EnrolmentPanel results={report} />
          <RetentionPanel results={report} />
        </PanelGrid>
      );
    case "checks":
      return (
        <PanelGrid>
          <ChecksPanel checks={report.checks} />
          <ArmsPanel report={report} />
          <OneLookPanel results={report} />
        </PanelGrid>
      );
    case "states":
      return (
        <PanelGrid>
          <StatePanels report={report} />
          <ScoringPanel results={report} scoring={await detailOf(context, "scoring", report)} />
        </PanelGrid>
      );
    default:
      return report.gate && <GatePanel gate={report.gate} />;
  }
}

/** Only the open tab is worked out. `setup` is the first, and all there is until someone counts. */
export async function resultTabs(props: Props, setup: ReactNode): Promise<ReactNode> {
  const { report, query } = props;
  const { definitions, harmed } = report;
  if (!report.window) return setup;
  const offered = (Object.keys(TABS) as Tab[]).filter((tab) => tab !== "gate" || report.gate);
  const { tab = "setup" } = parseFilters({ tab: query.tab }, { tab: choice(offered).optional() });
  const usual = definitions.find(({ name }) => name === harmed[0]?.outcome) ?? BUILT_IN.messages_per_session;
  const outcome = query.outcome ? definitions.find(({ name }) => name === query.outcome) : usual;
  if (!outcome)
    throw new UserError(`outcome must be one of ${definitions.map(({ name }) => name).join(", ")}.`);
  const tabs = offered.map((each) => ({
    label: TABS[each] + (each === "groups" && harmed.length > 0 ? ` (${harmed.length} harmed)` : ""),
    href: tabHref(report, each, outcome.name === usual.name ? undefined : outcome.name),
    current: each === tab,
  }));
  const others = definitions
    .filter((each) => each.name !== usual.name)
    .map(({ name, label }) => ({ value: name, label }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Tabs label="Details" tabs={tabs} />
        {(tab === "groups" || tab === "time") && (
          <ParamSelect
            name="outcome"
            label="Outcome"
            unset={usual.label}
            other={usual.label}
            options={others}
          />
        )}
      </div>
      {tab === "setup" ? setup : await panelsOf(tab, outcome, props)}
    </>
  );
}
