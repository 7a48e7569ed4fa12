"use client";

import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { useNavigate } from "@/components/ui/use-navigate";

export type LinkProps = ComponentProps<"a"> & { href: string; scroll?: boolean };

/** Never prefetches: each page is a report, and a table of links would ask for dozens. */
export function Link({ href, scroll, ...props }: LinkProps): ReactNode {
  const navigate = useNavigate();
  return (
    <NextLink
      href={href}
      prefetch={false}
      onNavigate={(event) => {
        event.preventDefault();
        navigate(href, { scroll });
      }}
      {...props}
    />
  );
}

/** A link where there is somewhere to go, and plain content otherwise. */
export function OptionalLink({ href, children }: { href?: string; children: ReactNode }): ReactNode {
  return href ? (
    <Link href={href} className="link">
      {children}
    </Link>
  ) : (
    children
  );
}
