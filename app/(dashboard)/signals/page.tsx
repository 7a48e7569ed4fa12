import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { removeSignalsAction } from "@/app/(dashboard)/signals/actions";
import { RemoveValues } from "@/components/signals/remove-values";
import { SendingPanel, SignalChart, SignalList } from "@/components/signals/signal-panels";
import { ButtonLink } from "@/components/ui/button";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { hasRole } from "@/lib/roles";
import { SIGNAL_PREFIX } from "@/lib/signals/measure";
import { viewHref } from "@/lib/view";
import { signalsReport } from "@/server/signals/report";

export const metadata: Metadata = { title: "Signals" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  const report = await signalsReport(context, await searchParams);
  const { answer, filters, period, status, signals, chosen } = report;
  const actions = chosen && (
    <>
      {hasRole(actor, "admin") && <RemoveValues signal={chosen.name} remove={removeSignalsAction} />}
      <ButtonLink
        size="sm"
        href={viewHref("/explore", filters, { signal: undefined, measure: SIGNAL_PREFIX + chosen.name })}
      >
        Explore from here
      </ButtonLink>
    </>
  );
  return (
    <>
      <PageHeader title="Signals" answer={answer} />
      {signals.length > 0 && (
        <FilterBar show={["range", "dimensions"]} period={period} cohorts={status.cohorts} />
      )}
      {chosen && <SignalChart {...chosen} actions={actions} />}
      {signals.length > 0 && <SignalList report={report} />}
      <SendingPanel origin={context.settings.publicUrl ?? "$SHADOWBOARD_URL"} />
    </>
  );
});
