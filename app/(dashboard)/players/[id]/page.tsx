import type { Metadata } from "next";
import { guardPage } from "@/app/_guards/page";
import { PlayerNotes } from "@/app/(dashboard)/notes/player-notes";
import { PlayerErasure } from "@/app/(dashboard)/players/_erasure/player-erasure";
import { PLAYER_TABS, PlayerView } from "@/components/players/player-view";
import { buttonClass } from "@/components/ui/button";
import { ExclusionNotice } from "@/components/ui/exclusion-notice";
import { explainErrors, type PageInput } from "@/components/ui/explain-errors";
import { FilterBar } from "@/components/ui/filter-bar";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { choice, parseFilters } from "@/lib/filters";
import { plural, shortId } from "@/lib/format";
import { hasRole } from "@/lib/roles";
import { valueOrNull } from "@/lib/state/reading";
import { viewHref } from "@/lib/view";
import { playerReport } from "@/server/players/report";

type Input = PageInput<{ id: string }>;

export async function generateMetadata({ params }: Input): Promise<Metadata> {
  return { title: `Player ${shortId((await params).id)}` };
}

export default explainErrors(async ({ params, searchParams }: Input) => {
  const { context, actor } = await guardPage("viewer");
  const report = await playerReport(context, (await params).id, await searchParams);
  const { tab } = parseFilters(await searchParams, { tab: choice(PLAYER_TABS).optional() });
  const chapter = report.state && valueOrNull(report.state.reading.chapter);
  const facts = [
    chapter && `Chapter ${chapter}`,
    `Cohort ${report.cohort}`,
    plural(report.messages, "logged message"),
  ];
  return (
    <>
      <PageHeader
        back={{ href: "/players", label: "Players" }}
        title={<span className="font-mono text-xs">{report.id}</span>}
        answer={report.answer}
        detail={facts.filter(Boolean).join(" · ")}
        actions={
          <>
            {report.messages > 0 && <FilterBar show={["metric"]} />}
            {!report.excluded && hasRole(actor, "editor") && (
              <Link href={viewHref("/exclusions", { players: report.id })} className={buttonClass()}>
                Exclude…
              </Link>
            )}
            {report.url && (
              <a href={report.url} target="_blank" rel="noreferrer" className={buttonClass()}>
                Open in the admin tool
              </a>
            )}
          </>
        }
      />
      {report.caveats.length > 0 && (
        <Notice tone="warn">
          {report.caveats.map((caveat) => (
            <p key={caveat}>{caveat}</p>
          ))}
        </Notice>
      )}
      {report.excluded ? (
        <Notice>
          This player is{" "}
          <Link href="/exclusions" className="link">
            excluded
          </Link>
          , so no other page counts them.
        </Notice>
      ) : (
        <ExclusionNotice timesOnly />
      )}
      <PlayerView report={report} asked={tab} />
      <PlayerNotes context={context} actor={actor} userId={report.id} />
      <PlayerErasure context={context} actor={actor} userId={report.id} />
    </>
  );
});
