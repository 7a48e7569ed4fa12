import type { ReactNode } from "react";
import { BRIEF_COLUMNS } from "@/components/players/brief-columns";
import { activeHref } from "@/components/population/links";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { Table } from "@/components/ui/table";
import { plural } from "@/lib/format";
import type { PopulationReport } from "@/lib/population/report";
import { HIGH_TENSION } from "@/lib/state/vocabulary";

export function TensionPanel({ report }: { report: PopulationReport }): ReactNode {
  const { id, chapter, mood, composite, tension } = BRIEF_COLUMNS;
  const all = (
    <Link href={activeHref(report, { tension: "high", sort: "tension" })} className="link">
      {plural(report.highTension, "player")}
    </Link>
  );
  return (
    <Panel
      title="High-tension players"
      explore={{ measure: "tension", by: "mood" }}
      summary={report.highTension > 0 && <>The tensest of {all} near a boss encounter.</>}
      empty={report.highTension === 0 && `No active player's tension is above ${HIGH_TENSION}.`}
      flush
    >
      <Table
        label="High-tension players"
        rows={report.tensest}
        columns={[id, chapter, mood, composite, tension]}
      />
    </Panel>
  );
}
