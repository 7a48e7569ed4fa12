import { useEffect, useState } from "react";

const AIM_MS = 3000;

/** Whether the pointer or the keyboard has just been moving among a table's rows. */
export function useAiming(): boolean {
  const [isAiming, setAiming] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    let rest: ReturnType<typeof setTimeout> | undefined;
    const notice = ({ target }: Event): void => {
      if (!(target instanceof Element && target.closest("tbody"))) return;
      setAiming(true);
      clearTimeout(rest);
      rest = setTimeout(() => setAiming(false), AIM_MS);
    };
    for (const name of ["pointermove", "focusin"]) addEventListener(name, notice, listening);
    return (): void => {
      listening.abort();
      clearTimeout(rest);
    };
  }, []);
  return isAiming;
}
