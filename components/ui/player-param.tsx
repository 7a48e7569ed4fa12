import type { ReactNode } from "react";
import { ParamSelect } from "@/components/ui/param-select";
import { shortId } from "@/lib/format";

/** Shows that a link has narrowed the view to one player, and lets the reader widen it again. */
export function PlayerParam({ id }: { id?: string | null }): ReactNode {
  return (
    id && (
      <ParamSelect name="player" label="Player" options={[{ value: id, label: `Player ${shortId(id)}` }]} />
    )
  );
}
