"use client";

import { type ReactNode, useRef, useState } from "react";
import { KeyHint } from "@/components/reviews/key-hint";
import { useShortcuts } from "@/components/reviews/use-shortcuts";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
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
  const comment = useRef<HTMLInputElement>(null);
  const choices = useRef<HTMLFieldSetElement>(null);
  const [isLeaving, setLeaving] = useState(false);
  const form = useAction(action, {
    onDone: (): void => {
      setLeaving(true);
      navigate(nextHref);
    },
  });

  // A key pressed before the next case shows would otherwise change this one's rating.
  const isBusy = form.pending || isLeaving;
  const rate = (rating: Rating): void => {
    if (!isBusy)
      form.run({
        caseId,
        rating,
        comment: comment.current?.value ?? "",
        idempotencyKey: form.idempotencyKey(),
      });
  };
  useShortcuts({
    ...Object.fromEntries(RATINGS.map((rating) => [rating, (): void => rate(rating)])),
    c: (): void => comment.current?.focus(),
  });

  return (
    <section
      aria-label="Your rating"
      className="floating sticky bottom-3 z-20 flex flex-wrap items-center gap-2 p-2.5 print:hidden"
    >
      {form.message && (
        <div className="basis-full">
          <Notice tone="bad">
            {form.fields.comment ? `A comment ${form.fields.comment}.` : form.message}
          </Notice>
        </div>
      )}
      <label className="flex grow basis-64 items-center gap-2 text-muted">
        <KeyHint>C</KeyHint>
        <input
          ref={comment}
          aria-label="Comment"
          aria-keyshortcuts="C"
          placeholder="A comment to save with your rating (optional)"
          defaultValue={own?.comment}
          className="control min-w-0 grow"
          onKeyDown={({ key, nativeEvent }): void => {
            if (!nativeEvent.isComposing && (key === "Enter" || key === "Escape")) choices.current?.focus();
          }}
        />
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
