"use client";

import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactElement, type ReactNode, type SyntheticEvent, useRef } from "react";
import { Button } from "@/components/ui/button";
import { DialogTitle } from "@/components/ui/drafts";

type Props = {
  title: string;
  description?: ReactNode;
  /** The button that opens it. */
  trigger?: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  children: ReactNode;
};

export function Dialog({ title, description, trigger, open, onOpenChange, children }: Props): ReactNode {
  // A stray click must not take away a form that is filled in, or the secret that it brought.
  const isInUse = useRef(false);
  const noteUse = ({ target }: SyntheticEvent): void => {
    isInUse.current ||= (target as Element).closest("form") !== null;
  };
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 overflow-y-auto bg-black/45 p-4 sm:pt-[12vh]">
          <Primitive.Content
            className="floating relative mx-auto flex max-w-lg flex-col gap-4 p-5"
            onInput={noteUse}
            onSubmit={noteUse}
            onInteractOutside={(event): void => {
              if (isInUse.current) event.preventDefault();
            }}
            onCloseAutoFocus={(): void => {
              isInUse.current = false;
            }}
          >
            <div className="pr-8">
              <Primitive.Title className="font-semibold text-base">{title}</Primitive.Title>
              <Primitive.Description className="text-muted">{description}</Primitive.Description>
            </div>
            <DialogTitle value={title}>{children}</DialogTitle>
            <Primitive.Close asChild>
              <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-4 right-4">
                <X size={16} />
              </Button>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
