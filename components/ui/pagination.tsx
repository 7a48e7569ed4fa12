import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { formatCount } from "@/lib/format";

type Props = {
  /** Counted from 1. */
  page: number;
  pageSize: number;
  total: number;
  /** For a list that cannot be paged to its end. */
  maxPage?: number;
  href: (page: number) => string;
};

export function Pagination({ page, pageSize, total, maxPage = Infinity, href }: Props): ReactNode {
  const lastPage = Math.min(maxPage, Math.ceil(total / pageSize));
  const step = (label: string, to: number): ReactNode =>
    to >= 1 && to <= lastPage ? (
      <ButtonLink size="sm" href={href(to)} scroll={false}>
        {label}
      </ButtonLink>
    ) : (
      <Button size="sm" disabled>
        {label}
      </Button>
    );
  const range = `${formatCount((page - 1) * pageSize + 1)}–${formatCount(Math.min(page * pageSize, total))}`;
  return (
    <div className="flex items-center gap-2 border-t px-4 py-2.5">
      <p className="grow text-muted text-xs">
        {page > lastPage ? "None" : range} of {formatCount(total)}
      </p>
      {step("Previous", Math.min(page - 1, lastPage))}
      {step("Next", page + 1)}
    </div>
  );
}
