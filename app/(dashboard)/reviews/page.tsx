import { guardPage } from "@/app/_guards/page";
import { BreakdownPanel } from "@/components/reviews/breakdown-panel";
import { QueuePanel } from "@/components/reviews/queue-panel";
import { ReviewCounts } from "@/components/reviews/review-counts";
import { SamplePanel } from "@/components/reviews/sample-panel";
import { ButtonLink } from "@/components/ui/button";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { PanelGrid } from "@/components/ui/panel";
import { parseQueueView } from "@/lib/reviews/inputs";
import { caseHref, queueOf } from "@/lib/reviews/queue";
import { SAMPLES } from "@/lib/reviews/samples";
import { hasRole } from "@/lib/roles";
import { readReviews } from "@/server/reviews/read-reviews";

export const metadata = { title: "Reviews" };

export default explainErrors(async ({ searchParams }: PageInput) => {
  const { context, actor } = await guardPage("viewer");
  const { view, page } = parseQueueView(await searchParams);
  const { cases, report } = await readReviews(context);
  const toRate = { ...view, show: undefined };
  const [first] = hasRole(actor, "editor") ? queueOf(cases, toRate, actor.id) : [];
  return (
    <>
      <PageHeader
        title="Reviews"
        answer={report.answer}
        detail="A divergence is not always an error. Look at a case, and say which scorer has it right."
        actions={
          first && (
            <ButtonLink variant="primary" href={caseHref(first.id, toRate)}>
              Start rating
            </ButtonLink>
          )
        }
      />
      <ReviewCounts counts={report.counts} waiting={queueOf(cases, {}, actor.id).length} />
      {report.counts.rated > 0 && (
        <PanelGrid>
          {SAMPLES.map((sample) => (
            <SamplePanel key={sample} sample={sample} preferences={report.samples[sample]} />
          ))}
        </PanelGrid>
      )}
      {SAMPLES.map((sample) => (
        <BreakdownPanel key={sample} sample={sample} preferences={report.samples[sample]} />
      ))}
      <QueuePanel queue={queueOf(cases, view, actor.id)} view={view} page={page} readerId={actor.id} />
    </>
  );
});
