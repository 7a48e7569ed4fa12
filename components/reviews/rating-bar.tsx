"use client";

import { type FocusEvent, type ReactNode, useRef, useState } from "react";
import { KeyHint } from "@/components/reviews/key-hint";
import { useShortcuts } from "@/components/reviews/use-shortcuts";
import { Button } from "@/components/ui/button";
import { useDraft, useDropDrafts } from "@/components/ui/drafts";
import { Notice } from "@/components/ui/notice";
import { type ActionState, useAction } from "@/components/ui/use-action";
import { useNavigate } from "@/components/ui/use-navigate";
import type { Action } from "@/lib/action-result";
import type { RatingInput } from "@/lib/reviews/inputs";
import { type GivenRating, RATINGS, type Rating } from "@/lib/reviews/score";
import { RATING_LABELS } from "@/lib/reviews/wording";

type Props = {
  action: Action<RatingInput, void>;
  caseId: number;
  /** The reader's standing rating. */
  own?: Pick<GivenRating, "rating" | "comment">;
  nextHref: string;
};

export function RatingBar({ action, caseId, own, nextHref }: Props): ReactNode {
  const navigate = useNavigate();
  const bar = useRef<HTMLElement>(null);
  const choices = useRef<HTMLFieldSetElement>(null);
  const [isLeaving, setLeaving] = useState(false);
  const form = useAction(action, {
    onDone: (): void => {
      setLeaving(true);
      navigate(nextHref);
    },
  });

  const commenting = useAction(action);
  const draft = useDraft();
  const dropDrafts = useDropDrafts();
  const field = (): HTMLInputElement | null | undefined => bar.current?.querySelector("input");

  function send({ run, withKey }: ActionState<RatingInput>, rating: Rating): void {
    const comment = field()?.value ?? "";
    run(
      withKey((idempotencyKey) => ({ caseId, rating, comment, idempotencyKey })),
      () => dropDrafts({ comment }),
    );
  }

  // A key pressed before the next case shows would otherwise change this one's rating.
  const isBusy = form.pending || isLeaving;
  const rate = (rating: Rating): void => {
    if (!isBusy) send(form, rating);
  };
  /** On a rated case no rating need follow, so leaving the field saves it, unless that is to choose one. */
  function saveComment({ target, relatedTarget }: FocusEvent<HTMLInputElement>): void {
    const isChoosing = relatedTarget?.parentElement === choices.current;
    if (own && !isBusy && !isChoosing && target.value.trim() !== own.comment) send(commenting, own.rating);
  }
  const { message, fields } = form.message ? form : commenting;
  useShortcuts({
    ...Object.fromEntries(RATINGS.map((rating) => [rating, (): void => rate(rating)])),
    c: (): void => field()?.focus(),
  });

  return (
    <section
      ref={bar}
      aria-label="Your rating"
      className="floating sticky bottom-3 z-20 flex flex-wrap items-center gap-2 p-2.5 print:hidden"
    >
      {message && (
        <div className="basis-full">
          <Notice tone="bad">{fields.comment ? `A comment ${fields.comment}.` : message}</Notice>
        </div>
      )}
      <label className="flex grow basis-64 items-center gap-2 text-muted">
        <KeyHint>C</KeyHint>
        <input
          ref={draft.ref}
          name="comment"
          onBlur={saveComment}
          aria-label="Comment"
          aria-keyshortcuts="C"
          placeholder={
            own
              ? "A comment on your rating (Enter saves it)"
              : "A comment to save with your rating (optional)"
          }
          defaultValue={own?.comment}
          className="control min-w-0 grow"
          onKeyDown={({ key, nativeEvent }): void => {
            if (!nativeEvent.isComposing && (key === "Enter" || key === "Escape")) choices.current?.focus();
          }}
        />
        {draft.isRestored && field()?.value.trim() !== own?.comment && (
          <span className="whitespace-nowrap text-xs">Not saved yet</span>
        )}
      </label>
      <fieldset
        ref={choices}
        tabIndex={-1}
        aria-label="Which score is right?"
        className="flex min-w-0 gap-2 rounded-md max-sm:grow"
      >
        {RATINGS.map((rating) => (
          <Button
            key={rating}
            variant={own?.rating === rating ? "primary" : "secondary"}
            aria-pressed={own?.rating === rating}
            aria-keyshortcuts={String(rating)}
            aria-disabled={isBusy}
            className="aria-disabled:opacity-60 max-sm:h-11! max-sm:flex-1 max-sm:whitespace-normal! max-sm:leading-tight"
            onClick={(): void => rate(rating)}
          >
            <KeyHint>{rating}</KeyHint>
            {RATING_LABELS[rating]}
          </Button>
        ))}
      </fieldset>
    </section>
  );
}
