"use client";

import type { ReactNode } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { Action } from "@/lib/action-result";
import type { NewView, SavedView, ViewRemoval } from "@/lib/explore/saved-view";

export function SaveView({ query, save }: { query: string; save: Action<NewView, undefined> }): ReactNode {
  return (
    <ActionDialog
      title="Save this view for the team"
      description="The question and its filters are kept, and the figures are worked out afresh each time."
      trigger={<Button>Save view</Button>}
      submit="Save"
      action={save}
      input={({ name = "" }) => ({ name, query })}
      result={() => (
        <Notice tone="good">
          It is among the{" "}
          <Link href="/explore" className="link">
            saved views
          </Link>
          .
        </Notice>
      )}
    >
      <TextField name="name" label="Name" autoComplete="off" />
    </ActionDialog>
  );
}

type Props = { views: SavedView[]; remove?: Action<ViewRemoval, undefined> };

export function SavedViewsPanel({ views, remove }: Props): ReactNode {
  return (
    <Panel
      title="Saved views"
      empty={views.length === 0 && "An editor can save any view here by name, for the whole team."}
    >
      <ul className="flex flex-col gap-2">
        {views.map(({ id, name, href, author }) => (
          <li key={id} className="flex items-center gap-3">
            <p className="wrap-anywhere min-w-0 grow">
              <Link href={href} className="link">
                {name}
              </Link>{" "}
              <span className="text-muted text-xs">by {author}</span>
            </p>
            {remove && (
              <ActionDialog
                title="Remove this saved view?"
                description={`"${name}" leaves the list for everyone. Its address keeps working.`}
                trigger={
                  <Button size="sm" aria-label={`Remove ${name}`}>
                    Remove
                  </Button>
                }
                submit="Remove the view"
                danger
                action={remove}
                input={() => ({ id })}
              />
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
