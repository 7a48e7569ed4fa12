import type { Metric } from "@/lib/game";
import { gapsOf, type History, type Moment } from "@/lib/players/history";
import { rankedPage } from "@/lib/players/ranked-page";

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
  history: History,
  metric: Metric,
  order: MessageOrder,
  page: number,
): number[] {
  const offset = (page - 1) * MESSAGES_A_PAGE;
  const { length } = history.id;
  if (order === "newest") {
    return Array.from(
      { length: Math.min(MESSAGES_A_PAGE, length - offset) },
      (_, row) => length - 1 - offset - row,
    );
  }
  const gaps = gapsOf(history, metric);
  const positions = new Int32Array(length).map((_, position) => position);
  return rankedPage(positions, (position) => gaps[position]!, "desc", offset, MESSAGES_A_PAGE);
}

/** Where a message is in the newest-first order. */
export function pageHolding({ id }: History, position: number): number {
  return Math.ceil((id.length - position) / MESSAGES_A_PAGE);
}
