import { guardPage } from "@/app/_guards/page";
import { QueuePanel } from "@/components/reviews/queue-panel";
import { ReviewCounts } from "@/components/reviews/review-counts";
import { ReviewResults } from "@/components/reviews/review-results";
import { ButtonLink } from "@/components/ui/button";
import { ExclusionNotice } from "@/components/ui/exclusion-notice";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { parseQueueView } from "@/lib/reviews/inputs";
import { caseHref, queueOf } from "@/lib/reviews/queue";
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
      <ExclusionNotice fixed />
      <ReviewCounts counts={report.counts} waiting={queueOf(cases, {}, actor.id).length} />
      {report.counts.rated > 0 && <ReviewResults samples={report.samples} />}
      <QueuePanel queue={queueOf(cases, view, actor.id)} view={view} page={page} reader={actor} />
    </>
  );
});
