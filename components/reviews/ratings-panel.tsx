import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Panel } from "@/components/ui/panel";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { formatNumber, plural } from "@/lib/format";
import { type GivenRating, scoreOf, type Vote } from "@/lib/reviews/score";
import { RATING_LABELS } from "@/lib/reviews/wording";

const DEFINITION = `From 1 (the deterministic score is right) to 3 (the Bayesian score is right). It is (sum + 2 × 3) / (votes + 3)
  over each reviewer's latest rating, unless a lead has rated the case: then the latest lead rating stands. Admins are leads.`;

function columnsOf(votes: Vote[]): Column<GivenRating>[] {
  const stands = ({ id }: GivenRating): boolean => votes.some((vote) => vote.id === id);
  return [
    {
      header: "Reviewer",
      value: ({ reviewer }) => reviewer,
      cell: ({ reviewer, lead }) => (
        <>
          {reviewer} {lead && <Badge tone="info">Lead</Badge>}
        </>
      ),
    },
    { header: "Lead", csvOnly: true, value: ({ lead }) => lead },
    {
      header: "Rating",
      value: ({ rating }) => rating,
      cell: (row) => (
        <span className="whitespace-nowrap">
          {RATING_LABELS[row.rating]} {!stands(row) && <Badge>Replaced</Badge>}
        </span>
      ),
    },
    { header: "Standing", csvOnly: true, value: stands },
    {
      header: "Comment",
      value: ({ comment }) => comment,
      cell: ({ comment }) => <p className="wrap-anywhere min-w-40">{comment}</p>,
    },
    { header: "When", value: ({ at }) => new Date(at).toISOString(), cell: ({ at }) => <Time at={at} /> },
  ];
}

type Props = { votes: Vote[]; ratings: GivenRating[]; concealed: boolean };

export function RatingsPanel({ votes, ratings, concealed }: Props): ReactNode {
  if (votes.length === 0) return null;
  const count = plural(votes.length, "rating");
  if (concealed)
    return <p className="text-muted">This case has {count}, kept out of sight until you have given yours.</p>;
  const source = votes.some(({ lead }) => lead) ? "set by a lead" : `from ${count}`;
  return (
    <Panel
      title="Ratings"
      summary={`Score ${formatNumber(scoreOf(votes))}, ${source}.`}
      definition={DEFINITION}
      flush
    >
      <Table label="Ratings" columns={columnsOf(votes)} rows={ratings} rowKey={({ id }): number => id} />
    </Panel>
  );
}
