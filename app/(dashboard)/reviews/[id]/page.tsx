import { guardPage } from "@/app/_guards/page";
import { rateCaseAction } from "@/app/(dashboard)/reviews/actions";
import { CaseEvidence } from "@/components/reviews/case-evidence";
import { CaseHeader } from "@/components/reviews/case-header";
import { RatingBar } from "@/components/reviews/rating-bar";
import { RatingsPanel } from "@/components/reviews/ratings-panel";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { parseQueueView } from "@/lib/reviews/inputs";
import { caseHref, placeOf } from "@/lib/reviews/queue";
import { hasRole } from "@/lib/roles";
import { viewHref } from "@/lib/view";
import { openCase } from "@/server/reviews/read-reviews";

export const metadata = { title: "Review case" };

export default explainErrors(async ({ params, searchParams }: PageInput<{ id: string }>) => {
  const { context, actor } = await guardPage("viewer");
  const { view } = parseQueueView(await searchParams);
  const { item, evidence, ratings, cases } = await openCase(context, (await params).id);
  const place = placeOf(item, cases, view, actor.id);
  const own = ratings.find(({ reviewerId }) => reviewerId === actor.id);
  const canRate = hasRole(actor, "editor") && !item.retired;
  return (
    <>
      <CaseHeader item={item} place={place} view={view} />
      <RatingsPanel votes={item.votes} ratings={ratings} concealed={canRate && !own} />
      <CaseEvidence item={item} evidence={evidence} />
      {canRate && (
        <RatingBar
          key={item.id}
          action={rateCaseAction}
          caseId={item.id}
          own={own && { rating: own.rating, comment: own.comment }}
          nextHref={place.next ? caseHref(place.next.id, view) : viewHref("/reviews", view)}
        />
      )}
    </>
  );
});
