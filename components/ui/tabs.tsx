import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

type Props = { label: string; tabs: { label: string; href: string; current: boolean }[] };

/** Each tab is an address, so the URL holds the whole view. */
export function Tabs({ label, tabs }: Props): ReactNode {
  return (
    <nav aria-label={label} className="segments self-start print:hidden">
      {tabs.map((tab) => (
        <Link key={tab.href} href={tab.href} scroll={false} aria-current={tab.current || undefined}>
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
