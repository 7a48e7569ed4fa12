import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { Verdict } from "@/lib/verdict";

type Props = {
  title: ReactNode;
  /** What the page found, in one sentence. */
  answer?: ReactNode;
  verdict?: Verdict;
  detail?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
};

export function PageHeader({ title, answer, verdict, detail, actions, back }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3 pb-1">
      <div className="wrap-anywhere flex min-w-0 max-w-5xl grow basis-96 flex-col gap-1.5">
        <div className="flex flex-wrap items-center gap-x-2 font-medium text-muted">
          {back && (
            <span className="print:hidden">
              <Link href={back.href} className="hover:text-ink">
                {back.label}
              </Link>
              {answer && <span className="ml-2">/</span>}
            </span>
          )}
          <h1 className={answer ? undefined : "basis-full font-semibold text-ink text-xl tracking-tight"}>
            {title}
          </h1>
          {verdict && <VerdictBadge verdict={verdict} />}
        </div>
        {answer && (
          <p
            data-testid="answer"
            className="text-pretty font-semibold text-lg normal-nums leading-snug tracking-tight sm:text-xl"
          >
            {answer}
          </p>
        )}
        {detail && <div className="text-muted">{detail}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
    </div>
  );
}
