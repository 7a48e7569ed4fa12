import { guardPage } from "@/app/_guards/page";
import { UntilData } from "@/components/messages/no-messages";
import { ActiveSelect } from "@/components/population/active-select";
import { PopulationStats } from "@/components/population/population-stats";
import { PopulationView } from "@/components/population/population-view";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Panel } from "@/components/ui/panel";
import { ParamSelect } from "@/components/ui/param-select";
import { Time } from "@/components/ui/time";
import { activeLabel, DEFAULT_WINDOW } from "@/lib/population/active";
import { parsePopulationFilters, populationReport } from "@/server/population/report";

export const metadata = { title: "Population" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const report = await populationReport(context, parsePopulationFilters(await searchParams));
  const { active, filters } = report;
  return (
    <>
      <PageHeader
        title="Population"
        answer={report.answer}
        detail={`${activeLabel(active.window)}, by their present state, chapter and cohort.`}
      />
      <FilterBar
        show={["range", "dimensions", "compare"]}
        period={{
          ...report.period,
          endsAtNewestData: report.period.endsAtNewestData && active.window !== "latest",
        }}
        cohorts={report.cohorts}
      >
        <ActiveSelect
          unset={activeLabel(filters.active ? (filters.range ?? DEFAULT_WINDOW) : active.window)}
          chosen={filters.active}
        />
        <ParamSelect
          name="shares"
          label="Shares by chapter and over time"
          unset="Shares of players"
          options={[{ value: "belief", label: "Average probability" }]}
        />
      </FilterBar>
      {active.window === "latest" && (
        <Notice tone="warn">
          The newest state is from <Time at={active.end} />, so the 7 days of activity end there.
        </Notice>
      )}
      {report.trendReason && <Notice>{report.trendReason}</Notice>}
      {report.states === 0 ? (
        <Panel
          title="Nothing to show"
          empty={
            <>
              No player has a state. <UntilData />
            </>
          }
        />
      ) : (
        <>
          <PopulationStats report={report} />
          <PopulationView report={report} />
        </>
      )}
    </>
  );
});
