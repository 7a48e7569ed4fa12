import type { PlayerSelection } from "@/lib/players/selection";
import { viewHref } from "@/lib/view";

export function playersHref(...selections: PlayerSelection[]): string {
  return viewHref("/players", ...selections);
}

export function playerHref(id: string, view: Parameters<typeof viewHref>[1] = {}): string {
  return viewHref(`/players/${id}`, view);
}
