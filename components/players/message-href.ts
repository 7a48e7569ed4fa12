import { playerHref } from "@/lib/players/href";
import type { PlayerReport } from "@/lib/players/report";
import type { LogId } from "@/lib/summaries/log-row";

/** The same view of the player with one message picked out. Without an id, it is the part before the id. */
export function messageHref({ id, metric, zoom, exclusions }: PlayerReport, message: LogId = ""): string {
  return playerHref(id, {
    metric: metric === "composite" ? undefined : metric,
    ...zoom,
    exclusions,
    message,
  });
}
