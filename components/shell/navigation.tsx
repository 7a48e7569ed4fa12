"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { type NavLink, SECTIONS } from "@/components/shell/sections";
import { Link } from "@/components/ui/link";

function NavigationLink({ path, label, icon: Icon, carries = [] }: NavLink): ReactNode {
  const query = useSearchParams();
  const carried = new URLSearchParams([...query].filter(([name]) => carries.some((each) => each === name)));
  const current = `/${usePathname().split("/")[1]}` === path;
  return (
    <Link
      href={carried.size > 0 ? `${path}?${carried}` : path}
      aria-current={current ? "page" : undefined}
      className="flex h-8 items-center gap-2.5 rounded-md px-2 font-medium text-muted hover:bg-subtle hover:text-ink aria-[current]:bg-line/70 aria-[current]:text-ink"
    >
      <Icon size={15} />
      {label}
    </Link>
  );
}

export function Navigation({ isAdmin }: { isAdmin: boolean }): ReactNode {
  return (
    <nav aria-label="Main" className="grid grid-cols-2 gap-4 lg:grid-cols-1">
      {SECTIONS.map(({ title, destinations }) => (
        <div key={title} className="flex flex-col gap-px">
          <p className="px-2 pb-1 text-muted text-xs">{title}</p>
          {destinations
            .filter(({ forAdmins }) => isAdmin || !forAdmins)
            .map((destination) => (
              <NavigationLink key={destination.path} {...destination} />
            ))}
        </div>
      ))}
    </nav>
  );
}
