"use client";

import { type ComponentProps, type ReactNode, useId } from "react";

type Props = ComponentProps<"button"> & { icon: ReactNode; look: string; children: ReactNode };

/** The browser's own popover, which closes on Escape or a click outside and costs no script. */
export function Popover({ icon, look, children, ...button }: Props): ReactNode {
  const id = useId();
  return (
    <>
      <button type="button" popoverTarget={id} data-screen-only {...button}>
        {icon}
      </button>
      <span id={id} popover="auto" className={`floating popover ${look}`}>
        {children}
      </span>
    </>
  );
}
