"use client";

import { useRouter } from "next/navigation";
import {
  createContext,
  type ReactNode,
  startTransition,
  type TransitionStartFunction,
  use,
  useTransition,
} from "react";

const LoadingContext = createContext<TransitionStartFunction>(startTransition);

/** Keeps the old view on screen, under a thin progress bar, until the next one has loaded. */
export function NavigationProvider({ children }: { children: ReactNode }): ReactNode {
  const [loading, startLoading] = useTransition();
  return (
    <LoadingContext value={startLoading}>
      {loading && (
        <div
          role="progressbar"
          aria-label="Loading"
          className="fixed inset-x-0 top-0 z-50 h-0.5 animate-pulse bg-accent"
        />
      )}
      {children}
    </LoadingContext>
  );
}

export function useStartLoading(): TransitionStartFunction {
  return use(LoadingContext);
}

export function useNavigate(): (href: string, options?: { scroll?: boolean }) => void {
  const router = useRouter();
  const startLoading = useStartLoading();
  return (href, options) => startLoading(() => router.push(href, options));
}
