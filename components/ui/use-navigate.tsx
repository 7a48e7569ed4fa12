"use client";

import { useRouter } from "next/navigation";
import {
  createContext,
  type ReactNode,
  startTransition,
  type TransitionStartFunction,
  use,
  useEffect,
  useState,
  useTransition,
} from "react";

/** `unseen` holds the parameters that have been changed, and that the page on screen does not know yet. */
type Loading = { start: TransitionStartFunction; unseen: Map<string, string | null> };

const LoadingContext = createContext<Loading>({ start: startTransition, unseen: new Map() });

/** Keeps the old view on screen, under a thin progress bar, until the next one has loaded. */
export function NavigationProvider({ children }: { children: ReactNode }): ReactNode {
  const [loading, start] = useTransition();
  const [value] = useState<Loading>({ start, unseen: new Map() });
  useEffect(() => {
    if (!loading) value.unseen.clear();
  }, [loading, value]);
  return (
    <LoadingContext value={value}>
      {loading && (
        <output className="fixed inset-x-0 top-0 z-50 h-0.5 animate-pulse bg-accent">
          <span className="sr-only">Loading</span>
        </output>
      )}
      {children}
    </LoadingContext>
  );
}

export function useLoading(): Loading {
  return use(LoadingContext);
}

export function useNavigate(): (href: string, options?: { scroll?: boolean }) => void {
  const router = useRouter();
  const { start, unseen } = useLoading();
  return (href, options) => {
    // A link within the page, such as a column's header, was made before a filter that is still loading.
    const target = new URL(href, location.href);
    const isBehind = unseen.size > 0 && target.pathname === location.pathname;
    for (const [name, value] of unseen) {
      if (value === null) target.searchParams.delete(name);
      else target.searchParams.set(name, value);
    }
    start(() => router.push(isBehind ? target.href : href, options));
  };
}
