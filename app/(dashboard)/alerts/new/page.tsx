import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { saveRuleAction } from "@/app/(dashboard)/alerts/actions";
import { BackTestPanels } from "@/components/alerts/back-test-panel";
import { RuleBar } from "@/components/alerts/rule-bar";
import { SaveRule } from "@/components/alerts/save-rule";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { parseFilters } from "@/lib/filters";
import { ordinal } from "@/lib/input-fields";
import { hasEnded } from "@/lib/rollouts/rollout";
import { backTest } from "@/server/alerts/back-test";
import { alertsReport } from "@/server/alerts/report";
import { listMeasures } from "@/server/explore/report";
import { listRollouts } from "@/server/rollouts/find";

export const metadata: Metadata = { title: "Alert rule" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("admin");
  const raw = await searchParams;
  const { replaces } = parseFilters(raw, { replaces: ordinal.optional() });
  const [test, measures, rollouts, { rules }] = await Promise.all([
    backTest(context, raw),
    listMeasures(context),
    listRollouts(context),
    alertsReport(context),
  ]);
  const { answer, query, title, format, scored, now, status } = test;
  const replaced = rules.find(({ id }) => id === replaces);
  const phases = rollouts.filter((rollout) => !hasEnded(rollout)).map(({ phase }) => phase);
  return (
    <>
      <PageHeader
        back={{ href: "/alerts", label: "Alerts" }}
        title={replaced ? "Change a rule" : "New rule"}
        answer={answer}
      />
      {replaces && !replaced && (
        <Notice tone="warn">
          The rule that you opened has been changed or removed since. Saving adds a new one.
        </Notice>
      )}
      <RuleBar {...{ query, format, measures }} />
      <FilterBar show={scored ? ["dimensions", "metric"] : ["dimensions"]} cohorts={status.cohorts} />
      <BackTestPanels test={test} />
      {now && <SaveRule {...{ query, title, now, phases, replaced }} save={saveRuleAction} />}
    </>
  );
});
