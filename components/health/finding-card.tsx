import type { ReactNode } from "react";
import { WithCode } from "@/components/health/with-code";
import { CodeBlock } from "@/components/ui/code-block";
import { LevelBadge } from "@/components/ui/level-badge";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import type { Check, Problem } from "@/lib/health/report";

function Part({ term, children }: { term: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted max-sm:mt-1">{term}</dt>
      <dd className="flex min-w-0 flex-col gap-2">{children}</dd>
    </>
  );
}

/** `children` are controls that apply the fix. */
export function FindingCard({
  finding,
  children,
}: {
  finding: Check & Problem;
  children?: ReactNode;
}): ReactNode {
  const { id, title, level, summary, effect, fix, sql, examples = [] } = finding;
  return (
    <Panel
      id={id}
      title={title}
      summary={
        <span className="wrap-anywhere text-ink">
          <LevelBadge level={level} /> {summary}
        </span>
      }
    >
      <dl className="grid grid-cols-1 gap-x-4 gap-y-0.5 sm:grid-cols-[5rem_1fr] sm:gap-y-2">
        <Part term="Effect">{effect}</Part>
        {examples.length > 0 && (
          <Part term="Examples">
            <ul className="flex flex-wrap gap-x-5 gap-y-1">
              {examples.map(({ label, href }) => (
                <li key={label + href}>
                  <Link href={href} className="link">
                    {label}
                  </Link>
                </li>
              ))}
            </ul>
          </Part>
        )}
        <Part term="Fix">
          <WithCode text={fix} />
          {sql && <CodeBlock code={sql} label={`SQL for ${title}`} />}
          {children}
        </Part>
      </dl>
    </Panel>
  );
}
