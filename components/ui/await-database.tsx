"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { STATUS_QUERY } from "@/components/ui/status-query";

/** Tries the page again after each poll that reaches the database. An outage can be too short for a poll to see. */
export function AwaitDatabase(): ReactNode {
  const router = useRouter();
  const { data, dataUpdatedAt, isFetchedAfterMount } = useQuery(STATUS_QUERY);
  const reachedAt = isFetchedAfterMount && data?.status ? dataUpdatedAt : null;
  useEffect(() => {
    if (reachedAt) router.refresh();
  }, [reachedAt, router]);
  return <p>This page comes back by itself when the database does.</p>;
}
