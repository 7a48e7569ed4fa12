"use client";

import clsx from "clsx";
import { Menu, X } from "lucide-react";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Logo } from "@/components/shell/logo";
import { Navigation } from "@/components/shell/navigation";
import { ThemeToggle } from "@/components/shell/theme-toggle";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";

type Props = { isAdmin: boolean; search?: ReactNode; account?: ReactNode };

/** A column beside the page on a wide screen, and a bar with a menu on a narrow one. */
export function Sidebar({ isAdmin, search, account }: Props): ReactNode {
  const pathname = usePathname();
  const [openOn, setOpenOn] = useState<string | null>(null);
  if (openOn !== null && openOn !== pathname) setOpenOn(null);
  const open = openOn !== null;

  return (
    <header className="flex shrink-0 flex-col gap-3 border-b px-3 py-2 lg:sticky lg:top-0 lg:h-dvh lg:w-52 lg:overflow-y-auto lg:border-r lg:border-b-0 lg:py-3 print:hidden">
      <div className="flex h-8 shrink-0 items-center justify-between">
        <Link href="/" className="px-1.5">
          <Logo />
        </Link>
        <Button
          variant="ghost"
          size="icon"
          className="lg:hidden"
          aria-label="Menu"
          aria-expanded={open}
          onClick={() => setOpenOn(open ? null : pathname)}
        >
          {open ? <X size={18} /> : <Menu size={18} />}
        </Button>
      </div>
      <div className={clsx("grow flex-col gap-4 lg:flex", open ? "flex" : "hidden")}>
        {search}
        <Navigation isAdmin={isAdmin} />
        <div className="mt-auto flex items-center gap-1">
          <div className="min-w-0 grow">{account}</div>
          <ThemeToggle />
        </div>
      </div>
    </header>
  );
}
