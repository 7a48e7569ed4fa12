import { messageRows } from "@/db/messages/list-messages";
import { readPlayerLog } from "@/db/players/player-log";
import { UserError } from "@/lib/errors";
import { choice, parseFilters, type RawFilters, refuseOtherDimensions } from "@/lib/filters";
import { playerIdSchema } from "@/lib/player-id";
import { momentAt, type PlayerLog } from "@/lib/players/history";
import {
  MESSAGE_ORDERS,
  type MessagePage,
  type PlayerMessage,
  positionsOnPage,
} from "@/lib/players/messages";
import { wholeNumber } from "@/lib/players/selection";
import type { LogId } from "@/lib/summaries/log-row";
import { readLatency, toUnits } from "@/lib/summaries/reading";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";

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
  history: PlayerLog,
  positions: number[],
): Promise<Map<number, PlayerMessage>> {
  const ids = positions.map((position) => history.id[position] as LogId);
  const template = context.settings.messageUrl?.replaceAll("{player}", player);
  const rows = await context.db.read("message details", (tx) => messageRows(tx, ids));
  return new Map(
    positions.flatMap((position) => {
      const row = rows.get(String(history.id[position]));
      if (!row) return [];
      const { message_id: messageId, total_messages: totalMessages, cohort } = row;
      const url = template && messageId ? template.replaceAll("{message}", messageId) : null;
      const latency = toUnits(readLatency(row.latency));
      return [[position, { ...momentAt(history, position), messageId, totalMessages, cohort, latency, url }]];
    }),
  );
}

export async function playerMessages(
  context: Context,
  id: unknown,
  query: RawFilters,
  pageSize?: number,
): Promise<MessagePage> {
  const player = parsePlayerId(id);
  const { metric = "composite", order = "newest", page = 1, ...others } = parseFilters(query, LOG_FIELDS);
  refuseOtherDimensions(others, [], "A player's log");
  const history = await readPlayerLog(await currentCopy(context), player, others.exclusions === "off");
  const positions = positionsOnPage(history, metric, order, page, pageSize);
  const found = await messagesAt(context, player, history, positions);
  return {
    order,
    page,
    total: history.id.length,
    messages: positions.flatMap((position) => found.get(position) ?? []),
  };
}
