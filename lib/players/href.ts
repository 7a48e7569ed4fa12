import type { PlayerSelection } from "@/lib/players/selection";
import { viewHref } from "@/lib/view";

export function playersHref(...selections: PlayerSelection[]): string {
  return viewHref("/players", ...selections);
}
