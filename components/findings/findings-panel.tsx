import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { PanelData } from "@/components/ui/panel-data";
import type { Finding } from "@/lib/findings/finding";
import { formatShare } from "@/lib/format";

const DEFINITION =
  "Every combination of metric, chapter, experience and cohort is searched, and so is every day. Only what stands out after allowing for the size of that search is listed. A finding's share is the part of all squared error that would go if it were put right.";

function Share({ share, kind }: Finding): ReactNode {
  if (kind === "gateFailure") return <p className="font-semibold text-bad text-xs leading-5">Fails gate</p>;
  if (share === null)
    return <p className="text-muted text-xs leading-5">{kind === "latencyShift" ? "Speed" : "Certainty"}</p>;
  return (
    <div>
      <p className="font-semibold">{formatShare(share)}</p>
      <p className="text-muted text-xs">of the error</p>
    </div>
  );
}

type Props = { findings: Finding[]; title?: string; wide?: boolean };

export function FindingsPanel({
  findings,
  title = "Where the disagreement comes from",
  wide,
}: Props): ReactNode {
  const rows = findings.map(({ headline, share, detail }) => [headline, share, detail]);
  return (
    <Panel
      id="findings"
      title={title}
      definition={DEFINITION}
      empty={findings.length === 0 && "No segment or day stands out by more than chance would explain."}
      wide={wide}
      flush
    >
      <PanelData label="Findings" rows={[["Finding", "Share of the error", "Detail"], ...rows]} />
      <ol>
        {findings.map((finding) => (
          <li
            key={finding.headline}
            className="grid grid-cols-[4.25rem_minmax(0,1fr)] gap-x-3 border-t px-4 py-2.5 normal-nums"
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
              </p>
            </div>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
