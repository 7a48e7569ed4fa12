"use client";

import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { SearchBox } from "@/components/players/search-box";
import { Dialog } from "@/components/ui/dialog";

function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === "k";
  return key === "/" && !(target instanceof Element && target.closest("input, textarea, select"));
}

export function PlayerSearch(): ReactNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    function openOnShortcut(event: KeyboardEvent): void {
      if (!isShortcut(event)) return;
      event.preventDefault();
      setOpen(true);
    }
    addEventListener("keydown", openOnShortcut);
    return (): void => removeEventListener("keydown", openOnShortcut);
  }, []);

  const trigger = (
    <button
      type="button"
      aria-keyshortcuts="/ Control+K Meta+K"
      className="control flex w-full items-center gap-2 text-muted"
    >
      <Search size={14} />
      <span className="grow text-left">Find a player</span>
      <kbd className="rounded border px-1.5 font-sans text-xs">/</kbd>
    </button>
  );
  return (
    <Dialog
      title="Find a player"
      description="By whole or partial id, in any letter case."
      {...{ trigger, open }}
      onOpenChange={setOpen}
    >
      <SearchBox onLeave={(): void => setOpen(false)} />
    </Dialog>
  );
}
