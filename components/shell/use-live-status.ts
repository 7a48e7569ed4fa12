import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useRef, useTransition } from "react";
import { useAiming } from "@/components/shell/use-aiming";
import { STATUS_QUERY, type StatusPoll } from "@/components/ui/status-query";

const POLL_MS = 4000;

/** Polls the status, and loads the page's figures again whenever they may have changed. */
export function useLiveStatus(rendered: StatusPoll): StatusPoll {
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();
  const isAiming = useAiming();
  const { data, refetch } = useQuery({
    ...STATUS_QUERY,
    initialData: rendered,
    refetchInterval: POLL_MS,
    refetchOnMount: false,
  });
  // A refresh is also the way to the sign-in page.
  const revision = data.signedOut
    ? "signed out"
    : data.status && `${data.status.revision} ${data.status.backfill === null}`;
  const shownRevision = useRef(revision);

  useEffect(() => {
    // Rows must not change under someone who is about to open one.
    if (refreshing || isAiming) return;
    // During an outage the figures on screen stay. A refresh also drops the pages kept for Back.
    if (revision !== undefined && revision !== shownRevision.current) startRefresh(router.refresh);
    shownRevision.current = revision;
  }, [revision, refreshing, isAiming, router]);

  useEffect(() => {
    // Back and Forward show a page as it was left, so they do not wait for the next poll.
    const listening = new AbortController();
    addEventListener("popstate", () => refetch(), listening);
    addEventListener("pageshow", ({ persisted }) => persisted && refetch(), listening);
    return (): void => listening.abort();
  }, [refetch]);

  return data;
}
