"use client";

import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { useAction } from "@/components/ui/use-action";
import { isPerson } from "@/lib/access/actors";
import type { Action } from "@/lib/action-result";
import { humanize } from "@/lib/labels";
import type { Actor } from "@/lib/roles";

/** Shows nothing where there is no sign-in. */
export function AccountMenu({ actor, signOut }: { actor: Actor; signOut: Action<undefined> }): ReactNode {
  const { run, message } = useAction(signOut);
  if (!isPerson(actor)) return null;
  return (
    <div className="flex flex-wrap items-center gap-1">
      <Link
        href="/account"
        title={actor.name}
        className="min-w-0 grow basis-0 rounded-md px-2 py-1 text-xs hover:bg-subtle"
      >
        <span className="block truncate font-medium">{actor.name}</span>
        <span className="text-muted">{humanize(actor.role)}</span>
      </Link>
      <Button
        variant="ghost"
        size="icon"
        aria-label="Sign out"
        title="Sign out"
        onClick={(): void => {
          // Drafts are not for whoever signs in next.
          sessionStorage.clear();
          run(undefined);
        }}
      >
        <LogOut size={16} />
      </Button>
      {message && (
        <p role="alert" className="w-full px-2 text-bad text-xs">
          {message}
        </p>
      )}
    </div>
  );
}
