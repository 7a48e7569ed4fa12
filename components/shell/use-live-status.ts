import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import type { Status } from "@/lib/summaries/status";

const POLL_MS = 4000;
const PATIENCE_MS = 20_000;

/** `checkedAt` is on the server's clock, as the times in the status are. */
export type Check =
  { status: Status; checkedAt: number; problem?: undefined } | { status?: undefined; problem: string };

async function check(): Promise<Check> {
  try {
    const response = await fetch("/api/v1/status", { signal: AbortSignal.timeout(PATIENCE_MS) });
    const body = await response.json();
    if (!response.ok) return { problem: body.error };
    return { status: body, checkedAt: Date.parse(response.headers.get("date") ?? "") || Date.now() };
  } catch {
    return { problem: "The server is not answering." };
  }
}

/** Polls the status, and loads the page's figures again whenever they may have changed. */
export function useLiveStatus(rendered: Check): Check {
  const router = useRouter();
  const { data } = useQuery({
    queryKey: ["status"],
    queryFn: check,
    initialData: rendered,
    refetchInterval: POLL_MS,
  });
  const revision = data.status?.revision;
  const shownRevision = useRef(revision);

  useEffect(() => {
    // During an outage the figures on screen stay. They are loaded again when it ends.
    if (revision !== undefined && revision !== shownRevision.current) router.refresh();
    shownRevision.current = revision;
  }, [revision, router]);

  useEffect(() => {
    // Back and Forward show a page as it was left, from the router's cache or the browser's.
    const refresh = (): void => void setTimeout(router.refresh);
    const listening = new AbortController();
    addEventListener("popstate", refresh, listening);
    addEventListener("pageshow", ({ persisted }) => persisted && refresh(), listening);
    return (): void => listening.abort();
  }, [router]);

  return data;
}
