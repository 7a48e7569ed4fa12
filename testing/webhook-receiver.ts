import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

type Receiver = {
  url: string;
  /** The bodies that it answered with 200. */
  taken: { text: string }[];
  requests: number;
  /** A status, or "drop" to hang up. A redirect points back at the receiver. */
  answer: number | "drop";
  /** Seconds, sent with a 429. */
  retryAfter: number;
  /** Runs before it answers. */
  meanwhile?: () => Promise<unknown>;
  close: () => void;
};

/** As in api.slack.com/changelog/2016-05-17-changes-to-errors-for-incoming-webhooks. */
export const SLACK_BODIES: Record<number, string> = {
  200: "ok",
  400: "invalid_payload",
  403: "action_prohibited",
  404: "channel_not_found",
  410: "channel_is_archived",
  500: "rollup_error",
};

/** A stand-in for Slack on loopback. */
export async function startReceiver(): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    receiver.requests++;
    const body = (await json(request).catch(() => null)) as { text: string };
    await receiver.meanwhile?.();
    if (receiver.answer === "drop") return request.socket.destroy();
    if (receiver.answer === 200) receiver.taken.push(body);
    if (receiver.answer === 429) response.setHeader("retry-after", receiver.retryAfter);
    response
      .writeHead(receiver.answer, { location: receiver.url, connection: "close" })
      .end(SLACK_BODIES[receiver.answer]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const receiver: Receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/services/secret-path`,
    taken: [],
    requests: 0,
    answer: 200,
    retryAfter: 30,
    close: () => void server.close(),
  };
  return receiver;
}
