import { Link } from "@/components/ui/link";
import { PlayerLink } from "@/components/ui/player-link";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { chapterLabel } from "@/lib/labels";
import type { ListedMessage } from "@/lib/messages/report";
import { playerHref } from "@/lib/players/href";

/** Which message it is. Its time opens it on its player's page. */
export const MESSAGE_IDENTITY: Column<Pick<ListedMessage, "id" | "userId" | "at" | "chapter" | "cohort">>[] =
  [
    { header: "Log id", value: ({ id }) => id, csvOnly: true },
    {
      header: "Time",
      value: ({ at }) => at,
      cell: ({ at, id, userId }) => (
        <Link href={playerHref(userId, { message: id })} className="link">
          <Time at={at} />
        </Link>
      ),
    },
    { header: "Player", value: ({ userId }) => userId, cell: ({ userId }) => <PlayerLink id={userId} /> },
    {
      header: "Chapter",
      value: ({ chapter }) => chapter || null,
      cell: ({ chapter }) => <span className="whitespace-nowrap">{chapterLabel(chapter)}</span>,
    },
    { header: "Cohort", value: ({ cohort }) => cohort },
  ];

export const MESSAGE_COLUMNS: Column<ListedMessage>[] = [
  ...MESSAGE_IDENTITY,
  { header: "Message no.", format: "count", value: ({ totalMessages }) => totalMessages },
  { header: "Deterministic", format: "number", value: ({ deterministic }) => deterministic },
  { header: "Bayesian", format: "number", value: ({ bayesian }) => bayesian },
  { header: "Difference", format: "number", value: ({ difference }) => difference },
  { header: "Latency (ms)", format: "number", value: ({ latency }) => latency },
];

export const MESSAGE_PROBLEMS: Column<ListedMessage> = {
  header: "Problems",
  value: ({ problems }) => problems.join("; "),
};
