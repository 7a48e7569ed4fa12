import { playerHref } from "@/lib/players/href";
import type { PlayerReport } from "@/lib/players/report";

/** The same view of the player with one message picked out. Without an id, it is the part before the id. */
export function messageHref({ id, metric, zoom }: PlayerReport, message: number | "" = ""): string {
  return playerHref(id, {
    metric: metric === "composite" ? undefined : metric,
    ...zoom,
    message,
  });
}
