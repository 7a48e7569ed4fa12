import { PlayerLink } from "@/components/ui/player-link";
import type { Column } from "@/components/ui/table";
import type { Affected, ScannedList } from "@/lib/health/affected";
import { playerHref } from "@/lib/players/href";

export function affectedColumns(check: ScannedList): Column<Affected>[] {
  return [
    { header: "Player", value: ({ userId }) => userId, cell: ({ userId }) => <PlayerLink id={userId} /> },
    check === "coverage"
      ? { header: "Messages missing", format: "count", value: ({ missing }) => missing }
      : {
          header: "Log id",
          value: ({ id }) => id,
          href: ({ id, userId }) => playerHref(userId, { message: id }),
        },
  ];
}
