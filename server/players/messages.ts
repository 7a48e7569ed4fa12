import { messageDetails } from "@/db/players/player-log";
import { UserError } from "@/lib/errors";
import { choice, parseFilters, type RawFilters } from "@/lib/filters";
import { playerIdSchema } from "@/lib/player-id";
import { type History, momentAt } from "@/lib/players/history";
import {
  MESSAGE_ORDERS,
  type MessagePage,
  type PlayerMessage,
  positionsOnPage,
} from "@/lib/players/messages";
import { wholeNumber } from "@/lib/players/selection";
import { readLatency, toUnits } from "@/lib/summaries/reading";
import type { Context } from "@/server/context";
import { readHistory } from "@/server/players/read-history";

export const LOG_FIELDS = { order: choice(MESSAGE_ORDERS).optional(), page: wholeNumber(1).optional() };

export function parsePlayerId(text: unknown): string {
  const { data, error } = playerIdSchema.safeParse(text ?? "");
  if (error) throw new UserError(`That ${error.issues[0]?.message}.`, 404);
  return data;
}

/** By position in the history. A message that has just been deleted is left out. */
export async function messagesAt(
  context: Context,
  player: string,
  history: History,
  positions: number[],
): Promise<Map<number, PlayerMessage>> {
  const ids = positions.map((position) => history.id[position] as number);
  const template = context.settings.messageUrl?.replaceAll("{player}", player);
  const details = await context.db.read("message details", (tx) => messageDetails(tx, ids));
  return new Map(
    details.map((row) => {
      const position = positions[ids.indexOf(row.id)] as number;
      const url = template && row.messageId ? template.replaceAll("{message}", row.messageId) : null;
      return [
        position,
        { ...momentAt(history, position), ...row, latency: toUnits(readLatency(row.latency)), url },
      ];
    }),
  );
}

export async function playerMessages(context: Context, id: unknown, query: RawFilters): Promise<MessagePage> {
  const player = parsePlayerId(id);
  const { metric = "composite", order = "newest", page = 1 } = parseFilters(query, LOG_FIELDS);
  const history = await readHistory(context, player);
  const positions = positionsOnPage(history, metric, order, page);
  const found = await messagesAt(context, player, history, positions);
  return {
    order,
    page,
    total: history.id.length,
    messages: positions.flatMap((position) => found.get(position) ?? []),
  };
}
