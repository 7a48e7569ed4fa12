import { queryOptions } from "@tanstack/react-query";
import type { Status } from "@/lib/summaries/status";

const PATIENCE_MS = 20_000;

/** `checkedAt` is on the server's clock, as the times in the status are. */
export type StatusPoll =
  | { status: Status; checkedAt: number; problem?: undefined; signedOut?: undefined }
  | { status?: undefined; problem: string; signedOut?: boolean };

async function check(): Promise<StatusPoll> {
  try {
    const response = await fetch("/api/v1/status", { signal: AbortSignal.timeout(PATIENCE_MS) });
    const body = await response.json();
    if (!response.ok) return { problem: body.error, signedOut: response.status === 401 };
    return { status: body, checkedAt: Date.parse(response.headers.get("date") ?? "") || Date.now() };
  } catch {
    return { problem: "The server is not answering." };
  }
}

export const STATUS_QUERY = queryOptions({ queryKey: ["status"], queryFn: check });
