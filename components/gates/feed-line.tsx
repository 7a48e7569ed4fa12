import type { ReactNode } from "react";
import { Sparkline } from "@/components/charts/sparkline";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import { plural } from "@/lib/format";
import { FEED_DAYS, type Feed } from "@/lib/gates/feed";
import type { Criterion } from "@/lib/gates/report";
import { valueText } from "@/lib/gates/wording";
import { viewHref } from "@/lib/view";

function basisText({ basis, values, players }: Feed): string {
  if (basis === "latest") return "its latest value, of";
  const whose = basis === "players" ? ` from ${plural(players, "player")} outside control` : "";
  return `${plural(values, "value")}${whose}, in the ${FEED_DAYS} days to`;
}

/** Where a fed criterion's value comes from, and how it has moved. */
export function FeedLine({ criterion, feed }: { criterion: Criterion; feed: Feed }): ReactNode {
  const { id, source, limits } = criterion;
  return (
    <div className="flex flex-wrap items-center gap-x-4">
      <p>
        {source === "signal" ? "From" : `Overrules ${valueText({ ...criterion, value: feed.value })} from`}{" "}
        the signal{" "}
        <Link href={viewHref("/signals", { signal: id })} className="link">
          {id}
        </Link>
        : {basisText(feed)} <Time at={feed.at} />
      </p>
      {feed.trend.length > 1 && (
        <div className="w-28">
          <Sparkline
            label={`${id} by day`}
            values={feed.trend.map(({ value }) => value)}
            limit={limits[0]?.value}
            height={24}
          />
        </div>
      )}
    </div>
  );
}
