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
  close: () => void;
};

/** A stand-in for Slack on loopback. */
export async function startReceiver(): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    receiver.requests++;
    const body = (await json(request).catch(() => null)) as { text: string };
    if (receiver.answer === "drop") return request.socket.destroy();
    if (receiver.answer === 200) receiver.taken.push(body);
    response.writeHead(receiver.answer, { location: receiver.url, connection: "close" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const receiver: Receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/services/secret-path`,
    taken: [],
    requests: 0,
    answer: 200,
    close: () => void server.close(),
  };
  return receiver;
}
