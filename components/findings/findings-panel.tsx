import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { PanelData } from "@/components/ui/panel-data";
import { PlayerLink } from "@/components/ui/player-link";
import type { Effect, Finding } from "@/lib/findings/finding";
import { formatAs, formatShare } from "@/lib/format";

const DEFINITION =
  "Every combination of metric, chapter, experience and cohort is searched, and so is every other dimension, every day and every player. Only what stands out after allowing for the size of that search is listed. A finding's share is the part of all squared error that would go if it were put right.";

const SUBJECTS: Partial<Record<Finding["kind"], string>> = { latencyShift: "Speed", account: "Account" };

const PLAYERS_LINKED = 8;

function Share({ share, kind }: Finding): ReactNode {
  if (kind === "gateFailure") return <p className="font-semibold text-bad text-xs leading-5">Fails gate</p>;
  if (share === null) return <p className="text-muted text-xs leading-5">{SUBJECTS[kind] ?? "Certainty"}</p>;
  return (
    <div>
      <p className="font-semibold">{formatShare(share)}</p>
      <p className="text-muted text-xs">of the error</p>
    </div>
  );
}

function Effects({ effects }: { effects: Effect[] }): ReactNode {
  return (
    <table className="col-start-2 mt-1 @3xl:col-start-3 @3xl:mt-0 w-full max-w-80 self-start text-xs">
      <thead className="text-muted">
        <tr>
          <td />
          {["Before", "After"].map((header) => (
            <th key={header} scope="col" className="w-14 text-right font-normal">
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {effects.map(({ label, format, before, after }) => (
          <tr key={label}>
            <th scope="row" className="text-left font-normal text-muted">
              {label}
            </th>
            <td className="whitespace-nowrap text-right tabular-nums">{formatAs(format, before)}</td>
            <td className="whitespace-nowrap text-right tabular-nums">{formatAs(format, after)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** `unfinished` says why the list may lack some. */
type Props = { findings: Finding[]; title?: string; wide?: boolean; unfinished?: string };

export function FindingsPanel({
  findings,
  title = "Where the disagreement comes from",
  wide,
  unfinished,
}: Props): ReactNode {
  const rows = findings.map(({ headline, share, detail }) => [headline, share, detail]);
  return (
    <Panel
      id="findings"
      title={title}
      definition={DEFINITION}
      empty={findings.length === 0 && (unfinished ?? "Nothing stands out by more than chance would explain.")}
      wide={wide}
      flush
    >
      <PanelData label="Findings" rows={[["Finding", "Share of the error", "Detail"], ...rows]} />
      <ol className="@container">
        {findings.map((finding) => (
          <li
            key={finding.headline}
            className="grid grid-cols-[4.25rem_minmax(0,1fr)] @3xl:grid-cols-[4.25rem_minmax(0,1fr)_20rem] gap-x-3 border-t px-4 py-2.5 normal-nums"
          >
            <Share {...finding} />
            <div className="wrap-anywhere max-w-4xl">
              <Link
                href={finding.href}
                className="font-medium underline decoration-line-strong underline-offset-2 hover:text-accent hover:decoration-accent"
              >
                {finding.headline}
              </Link>
              <p className="text-muted">
                {finding.detail}{" "}
                {finding.tuningHref && (
                  <Link href={finding.tuningHref} className="link">
                    Try a fix
                  </Link>
                )}
                {finding.exclusionHref && (
                  <Link href={finding.exclusionHref} className="link">
                    Leave it out
                  </Link>
                )}
              </p>
              {finding.kind === "players" && (
                <p className="flex flex-wrap gap-x-3">
                  {finding.userIds.slice(0, PLAYERS_LINKED).map((id) => (
                    <PlayerLink key={id} id={id} />
                  ))}
                </p>
              )}
            </div>
            {finding.effects && <Effects effects={finding.effects} />}
          </li>
        ))}
      </ol>
      {unfinished && (
        <p role="status" className="border-t px-4 py-2.5 text-muted">
          {unfinished}
        </p>
      )}
    </Panel>
  );
}
