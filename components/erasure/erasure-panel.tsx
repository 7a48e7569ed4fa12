"use client";

import type { ReactNode } from "react";
import { ConfirmAction } from "@/components/erasure/confirm-action";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import { Time } from "@/components/ui/time";
import type { Action } from "@/lib/action-result";
import type { ForgetInput, ResetInput, RestoreInput, StateHistory } from "@/lib/erasure/erasure";
import { shortId } from "@/lib/format";
import { CHAPTERS, type Chapter } from "@/lib/game";
import { chapterLabel } from "@/lib/labels";

type Props = StateHistory & {
  userId: string;
  actions: { reset: Action<ResetInput>; restore: Action<RestoreInput>; forget: Action<ForgetInput> };
};

const CHAPTER_OPTIONS = CHAPTERS.map((chapter) => ({ value: String(chapter), label: chapterLabel(chapter) }));

function Row({ children, button }: { children: ReactNode; button: ReactNode }): ReactNode {
  return (
    <li className="flex items-center justify-between gap-4 border-t px-4 py-2.5">
      <p className="wrap-anywhere min-w-0">{children}</p>
      {button}
    </li>
  );
}

export function ErasurePanel({ userId, present, backups, actions }: Props): ReactNode {
  const reset = present && (
    <ConfirmAction
      title="Reset this player's state?"
      description="The game plays on from the chapter's priors. The present state is kept, and can be restored."
      trigger={<Button size="sm">Reset state</Button>}
      submit="Reset the state"
      action={actions.reset}
      input={({ reason = "", chapter }) => ({
        userId,
        reason,
        version: present.version,
        chapter: Number(chapter) as Chapter,
      })}
    >
      <SelectField
        name="chapter"
        label="Priors of"
        hint={`This replaces version ${present.version} of the state.`}
        defaultValue={present.chapter ?? ""}
        options={present.chapter ? CHAPTER_OPTIONS : [{ value: "", label: "Choose…" }, ...CHAPTER_OPTIONS]}
      />
    </ConfirmAction>
  );
  const forget = (
    <ConfirmAction
      title="Forget this player for good?"
      description="This deletes their state, log and assignment from the game's tables, and every note, review, backup and audit entry about them. It cannot be undone."
      trigger={<Button size="sm">Forget player</Button>}
      submit="Forget the player"
      action={actions.forget}
      input={({ reason = "", confirmation = "" }) => ({ userId, reason, confirmation })}
    >
      <TextField name="confirmation" label={`Type ${shortId(userId)} to confirm`} autoComplete="off" />
    </ConfirmAction>
  );

  return (
    <Panel
      id="erasure"
      title="Reset or forget"
      summary="For admins. Each step goes into the audit trail."
      flush
    >
      <ul>
        {reset && <Row button={reset}>Put every belief back to the chapter's priors.</Row>}
        {present &&
          backups.map(({ id, at, actor, reason, version }) => (
            <Row
              key={id}
              button={
                <ConfirmAction
                  title={`Restore version ${version}?`}
                  description="What the game has learned since is replaced. The present state is kept too."
                  trigger={<Button size="sm">Restore version {version}</Button>}
                  submit="Restore the state"
                  action={actions.restore}
                  input={({ reason = "" }) => ({ userId, reason, version: present.version, backupId: id })}
                />
              }
            >
              Version {version} was replaced by {actor} on <Time at={at} />:{" "}
              <span className="text-muted">{reason}</span>
            </Row>
          ))}
        <Row button={forget}>Erase everything that is held about this player.</Row>
      </ul>
    </Panel>
  );
}
