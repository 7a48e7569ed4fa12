import type { Metric } from "@/lib/game";
import { gapsOf, type Moment, type PlayerLog } from "@/lib/players/history";

export const MESSAGES_A_PAGE = 15;

export const MESSAGE_ORDERS = ["newest", "gap"] as const;
export type MessageOrder = (typeof MESSAGE_ORDERS)[number];

export type PlayerMessage = Moment & {
  messageId: string | null;
  totalMessages: number | null;
  cohort: string;
  latency: number | null;
  /** In the game's own admin tool. */
  url: string | null;
};

export type MessagePage = { order: MessageOrder; page: number; total: number; messages: PlayerMessage[] };

export function positionsOnPage(
  history: PlayerLog,
  metric: Metric,
  order: MessageOrder,
  page: number,
  pageSize = MESSAGES_A_PAGE,
): number[] {
  const offset = (page - 1) * pageSize;
  const { length } = history.id;
  if (order === "newest") {
    return Array.from({ length: Math.min(pageSize, length - offset) }, (_, row) => length - 1 - offset - row);
  }
  const gaps = gapsOf(history, metric);
  return [...gaps.keys()].sort((a, b) => gaps[b]! - gaps[a]!).slice(offset, offset + pageSize);
}

/** Where a message is in the newest-first order. */
export function pageHolding({ id }: PlayerLog, position: number): number {
  return Math.ceil((id.length - position) / MESSAGES_A_PAGE);
}
