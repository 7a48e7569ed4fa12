import { guardPage } from "@/app/_guards/page";
import { UntilData } from "@/components/messages/no-messages";
import { ActiveSelect } from "@/components/population/active-select";
import { PopulationStats } from "@/components/population/population-stats";
import { POPULATION_TABS, type PopulationTab, PopulationView } from "@/components/population/population-view";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Panel } from "@/components/ui/panel";
import { ParamSelect } from "@/components/ui/param-select";
import { Tabs } from "@/components/ui/tabs";
import { Time } from "@/components/ui/time";
import { choice, parseFilters } from "@/lib/filters";
import { activeLabel, DEFAULT_WINDOW } from "@/lib/population/active";
import { viewHref } from "@/lib/view";
import { parsePopulationFilters, populationReport } from "@/server/population/report";

export const metadata = { title: "Population" };

const TABS = Object.keys(POPULATION_TABS) as PopulationTab[];

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context } = await guardPage("viewer");
  const query = await searchParams;
  const filters = parsePopulationFilters(query);
  const { tab = filters.compare ? "trends" : "moods" } = parseFilters(query, {
    tab: choice(TABS).optional(),
  });
  // Each tab has one time control. Past days are of those active in the 7 days before, whatever the range.
  const isTrend = tab === "trends";
  const [report, present] = await Promise.all([
    populationReport(context, isTrend ? { ...filters, active: DEFAULT_WINDOW } : filters),
    populationReport(context, isTrend ? { ...filters, range: undefined, active: undefined } : filters),
  ]);
  const { active } = present;
  return (
    <>
      <PageHeader
        title="Population"
        answer={present.answer}
        detail={`${activeLabel(active.window)}, by their present state, chapter and cohort.`}
      />
      <Tabs
        label="Parts of the population"
        tabs={TABS.map((name) => ({
          label: POPULATION_TABS[name],
          href: viewHref(
            "/population",
            filters,
            { tab: name },
            isTrend ? { active: filters.active ?? active.window } : {},
          ),
          current: name === tab,
        }))}
      />
      <FilterBar
        show={isTrend ? ["range", "dimensions", "compare"] : ["dimensions"]}
        period={isTrend ? report.period : undefined}
        cohorts={report.cohorts}
      >
        {!isTrend && (
          <ActiveSelect
            unset={activeLabel(filters.active ? (filters.range ?? DEFAULT_WINDOW) : active.window)}
            chosen={filters.active}
          />
        )}
        {(isTrend || tab === "moods") && (
          <ParamSelect
            name="shares"
            label="Shares by chapter and over time"
            unset="Shares of players"
            options={[{ value: "belief", label: "Average probability" }]}
          />
        )}
      </FilterBar>
      {active.window === "latest" && (
        <Notice tone="warn">
          The newest state is from <Time at={active.end} />, so the 7 days of activity end there.
        </Notice>
      )}
      {isTrend && report.trendReason && <Notice>{report.trendReason}</Notice>}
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
          {!isTrend && <PopulationStats report={report} />}
          <PopulationView report={report} tab={tab} />
        </>
      )}
    </>
  );
});
