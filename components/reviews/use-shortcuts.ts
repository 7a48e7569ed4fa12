import { useEffect, useEffectEvent } from "react";

const TAKES_KEYS = "input, textarea, select, [role=dialog], [role=menu]";

/** Runs the handler for a plain key press, unless it is held down or meant for a field or a dialog. */
export function useShortcuts(handlers: Record<string, (() => void) | undefined>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    const handler = handlers[event.key.toLowerCase()];
    if (!handler) return;
    event.preventDefault();
    handler();
  });
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return (): void => document.removeEventListener("keydown", onKeyDown);
  }, []);
}
