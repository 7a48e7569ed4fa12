import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { formatCount } from "@/lib/format";

/** The foot of a long list. `steps` holds an address for each button, or null where it leads nowhere. */
export function Pager({ text, steps }: { text: string; steps: Record<string, string | null> }): ReactNode {
  return (
    <div className="flex items-center gap-2 border-t px-4 py-2.5">
      <p className="grow text-muted text-xs">{text}</p>
      {Object.entries(steps).map(([label, href]) =>
        href ? (
          <ButtonLink key={label} size="sm" href={href} scroll={false}>
            {label}
          </ButtonLink>
        ) : (
          <Button key={label} size="sm" disabled>
            {label}
          </Button>
        ),
      )}
    </div>
  );
}

type Props = {
  /** Counted from 1. */
  page: number;
  pageSize: number;
  total: number;
  href: (page: number) => string;
};

export function Pagination({ page, pageSize, total, href }: Props): ReactNode {
  const lastPage = Math.ceil(total / pageSize);
  const step = (to: number): string | null => (to >= 1 && to <= lastPage ? href(to) : null);
  const range = `${formatCount((page - 1) * pageSize + 1)}–${formatCount(Math.min(page * pageSize, total))}`;
  return (
    <Pager
      text={`${page > lastPage ? "None" : range} of ${formatCount(total)}`}
      steps={{ Previous: step(Math.min(page - 1, lastPage)), Next: step(page + 1) }}
    />
  );
}
