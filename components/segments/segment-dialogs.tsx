"use client";

import type { ReactNode } from "react";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { CheckboxField, TextArea, TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import type { Action } from "@/lib/action-result";
import type { PlayerSelection } from "@/lib/players/selection";
import type { Deletion, SegmentInput } from "@/lib/segments/inputs";
import type { Segment } from "@/lib/segments/segment";

type Named = Pick<Segment, "id" | "name">;

/** With `filters`, it saves those. Without, it asks for a list of ids. */
type Props = { saved: Named[]; save: Action<SegmentInput>; filters?: PlayerSelection };

export function SaveSegment({ saved, save, filters }: Props): ReactNode {
  function input({ name = "", players = "", replace }: Record<string, string>, key: string): SegmentInput {
    const old = saved.find((segment) => segment.name.toLowerCase() === name.trim().toLowerCase());
    return { name, key, replaces: replace ? old?.id : undefined, ...(filters ? { filters } : { players }) };
  }
  const title = filters ? "Save as a segment" : "Save a list of ids";
  return (
    <ActionDialog
      title={title}
      description={
        filters
          ? "The segment holds whoever passes these filters, so players come and go as they play."
          : "The segment holds just these players, whatever they do later."
      }
      trigger={<Button>{title}</Button>}
      action={save}
      input={input}
      submit="Save the segment"
      result={
        filters &&
        ((): ReactNode => (
          <p>
            It is saved, and “Add filter” offers it on every page.{" "}
            <Link href="/segments" className="link">
              See all segments
            </Link>
          </p>
        ))
      }
    >
      <TextField name="name" label="Name" autoComplete="off" />
      {!filters && (
        <TextArea name="players" label="Player ids" hint="Apart by lines, spaces or commas." rows={6} />
      )}
      {saved.length > 0 && (
        <CheckboxField name="replace" label="Replace a saved segment that is called the same" />
      )}
    </ActionDialog>
  );
}

export function DeleteSegment({ id, name, remove }: Named & { remove: Action<Deletion> }): ReactNode {
  return (
    <ActionDialog
      title={`Delete “${name}”`}
      description="No player is touched. Links and saved views that name the segment will say that it is gone."
      trigger={<Button aria-label={`Delete ${name}`}>Delete</Button>}
      action={remove}
      input={(_, key) => ({ id, key })}
      submit="Delete the segment"
      danger
    />
  );
}
