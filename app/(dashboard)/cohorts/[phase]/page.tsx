import type { Metadata } from "next";
import { Suspense } from "react";
import { guardPage } from "@/app/_guards/page";
import { resultTabs, tabHref } from "@/app/(dashboard)/cohorts/[phase]/result-tabs";
import { previewStepAction, takeStepAction } from "@/app/(dashboard)/cohorts/actions";
import {
  approveStepAction,
  cancelScheduleAction,
  previewScheduleAction,
  setScheduleAction,
} from "@/app/(dashboard)/cohorts/schedule-actions";
import { OutcomesTable, ResultNotices } from "@/components/rollouts/outcomes-table";
import { PlanPanel } from "@/components/rollouts/plan-panel";
import { RolloutControls } from "@/components/rollouts/rollout-controls";
import { RolloutDetail, RolloutNotices, StatusBadge } from "@/components/rollouts/rollout-standing";
import { SetupPanel } from "@/components/rollouts/setup-panel";
import { StepsPanel } from "@/components/rollouts/steps-panel";
import { ForecastPanel } from "@/components/schedules/forecast-panel";
import { ScheduleControls } from "@/components/schedules/schedule-controls";
import { SchedulePanel } from "@/components/schedules/schedule-panel";
import { ExclusionNotice } from "@/components/ui/exclusion-notice";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { isUserError } from "@/lib/errors";
import { hasRole } from "@/lib/roles";
import { describeCriteria } from "@/lib/rollouts/criteria";
import { isTooEarly, strayPlayers } from "@/lib/rollouts/report";
import { stepsToOffer } from "@/lib/schedules/inputs";
import { clockOf } from "@/server/context";
import { criteriaOptions } from "@/server/rollouts/outcomes";
import { recentPlanFor } from "@/server/rollouts/planner";
import { rolloutSummary } from "@/server/rollouts/report";
import { forecastFor } from "@/server/schedules/forecast";

export const metadata: Metadata = { title: "Rollout" };

export default explainErrors(async ({ params, searchParams }: PageInput<{ phase: string }>) => {
  const { context, actor } = await guardPage("viewer");
  const query = await searchParams;
  const report = await rolloutSummary(context, (await params).phase, query);
  const { rollout, inForce, awaitingRelease, answer, writeProblem, steps } = report;
  const options = await criteriaOptions(context);
  const controls = hasRole(actor, "editor") && rollout.attempt >= inForce.attempt && (
    <RolloutControls
      {...{ rollout, inForce, awaitingRelease, writeProblem }}
      hasStrays={strayPlayers(report) > 0}
      previewStep={previewStepAction}
      takeStep={takeStepAction}
      criteriaOptions={options}
    />
  );
  const offered = controls ? stepsToOffer(report, clockOf(context)) : [];
  const scheduleControls = offered.length > 0 && (
    <ScheduleControls
      {...{ rollout, offered, actor }}
      schedule={report.schedule}
      previewSchedule={previewScheduleAction}
      setSchedule={setScheduleAction}
      approveStep={approveStepAction}
      cancelSchedule={cancelScheduleAction}
    />
  );
  return (
    <>
      <PageHeader
        title={
          <span className="flex items-center gap-2">
            Phase {rollout.phase} <StatusBadge status={rollout.status} />
          </span>
        }
        back={{ href: "/cohorts", label: "Rollouts" }}
        answer={answer}
        detail={<RolloutDetail report={report} />}
      />
      {controls}
      <RolloutNotices report={report} />
      {report.window && report.frozenAt === null && <ExclusionNotice spans={[report.window]} />}
      <ResultNotices report={report} href={(tab): string => tabHref(report, tab)} />
      {report.window && <OutcomesTable report={report} />}
      {isTooEarly(report) && !report.schedule?.timeline[0] && (
        <PlanPanel plan={await recentPlanFor(context, rollout)} />
      )}
      {
        await resultTabs(
          { context, report, query },
          <>
            <SchedulePanel schedule={report.schedule} controls={scheduleControls} />
            {report.schedule?.timeline[0] && (
              <Suspense
                fallback={
                  <Panel title="Planner" summary="Working out when the guardrails should be settled." flush />
                }
              >
                {forecastFor(context, rollout, report.schedule.timeline).then(
                  (forecast) => (
                    <ForecastPanel forecast={forecast} />
                  ),
                  (error) => {
                    if (!isUserError(error)) throw error;
                    return <Panel title="Planner" error={error.message} />;
                  },
                )}
              </Suspense>
            )}
            <PanelGrid>
              <SetupPanel
                rollout={rollout}
                criteria={describeCriteria(report.criteria, report.definitions)}
              />
              <StepsPanel steps={steps} />
            </PanelGrid>
          </>,
        )
      }
    </>
  );
});
