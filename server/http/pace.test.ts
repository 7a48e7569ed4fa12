import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { paced } from "@/server/http/pace";

test("a burst starts three at a time, and requests that never end hold up neither the rest nor the health check", async () => {
  const [arrived, started] = [[], []];
  const { listener, isBusy } = paced((request, response) => {
    started.push(request.url);
    if (!request.url.startsWith("/stuck")) response.end();
  });
  const waiting = [];
  const server = createServer((request, response) => {
    arrived.push(request.url);
    waiting.push(() => listener(request, response));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const answers = [];
  for (const path of ["/stuck1", "/stuck2", "/stuck3", "/page", "/api/health"]) {
    answers.push(fetch(`http://127.0.0.1:${server.address().port}${path}`).catch(() => null));
    await vi.waitUntil(() => arrived.includes(path));
  }
  expect(isBusy()).toBe(false);
  for (const handOver of waiting) handOver();
  await new Promise(setImmediate);
  expect(started.toSorted()).toEqual(["/api/health", "/stuck1", "/stuck2", "/stuck3"]);
  expect(isBusy()).toBe(true);
  expect((await answers[3]).status).toBe(200);
});
