import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { addReleaseAction, withdrawReleaseAction } from "@/app/(dashboard)/releases/actions";
import { ChangesPanel } from "@/components/comparison/changes-panel";
import { ComparisonTrends } from "@/components/comparison/comparison-trends";
import { AddRelease } from "@/components/releases/add-release";
import { GatePanel, PredictionPanel, ReleaseList } from "@/components/releases/release-panels";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { ParamSelect } from "@/components/ui/param-select";
import { parseFilters } from "@/lib/filters";
import { dimensionFilters } from "@/lib/query/conditions";
import { RELEASE_FIELDS } from "@/lib/releases/inputs";
import { releaseNames } from "@/lib/releases/release";
import { hasRole } from "@/lib/roles";
import { formatPeriod } from "@/lib/time/format";
import { releasesReport, scenarioChoices } from "@/server/releases/report";

export const metadata: Metadata = { title: "Releases" };

const OTHER = { before: "after", after: "before" } as const;

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  const asked = parseFilters(await searchParams, RELEASE_FIELDS);
  const { answer, filters, period, status, releases, comparison, prediction } = await releasesReport(
    context,
    asked,
  );
  const canEdit = hasRole(actor, "editor");
  const { from, to } = comparison?.windows.whole ?? period;
  const view = { from, to, ...dimensionFilters(filters) };
  const hasRange = filters.range || filters.from || filters.to;
  return (
    <>
      <PageHeader
        title="Releases"
        answer={answer}
        actions={
          canEdit && <AddRelease action={addReleaseAction} scenarios={await scenarioChoices(context)} />
        }
      />
      {comparison && (
        <>
          <FilterBar
            show={["dimensions"]}
            period={comparison.windows.whole}
            cohorts={status.cohorts}
            chips={hasRange ? [{ text: formatPeriod(period), parameters: ["range", "from", "to"] }] : []}
          >
            {(["before", "after"] as const).map((side) => {
              const label = side === "before" ? "Before" : "After";
              const others = releaseNames(status.releases).filter((name) => name !== asked[OTHER[side]]);
              return (
                <ParamSelect
                  key={side}
                  name={side}
                  label={label}
                  unset={
                    asked[side]
                      ? `${label}: automatic`
                      : `${label}: ${comparison.sides[side].name} (automatic)`
                  }
                  options={others.toReversed().map((name) => ({ value: name, label: `${label}: ${name}` }))}
                />
              );
            })}
          </FilterBar>
          <GatePanel sides={comparison.sides} />
          {prediction && <PredictionPanel prediction={prediction} />}
          <ComparisonTrends trends={comparison.trends} view={view} />
          <ChangesPanel comparison={comparison} view={view} />
        </>
      )}
      <ReleaseList releases={releases} withdraw={canEdit ? withdrawReleaseAction : undefined} />
    </>
  );
});
