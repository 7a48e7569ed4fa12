import { setTimeout as sleep } from "node:timers/promises";
import { type Bench, timed } from "@/bench/bench";
import type { Status } from "@/lib/summaries/status";
import { runCli, spawnCli } from "@/testing/run-cli";
import { type App, whenServing } from "@/testing/start-app";

/** The production build, asked as an admin. */
export type Site = Omit<App, "environment"> & {
  pid: number | undefined;
  headers: Record<string, string>;
  /** The time until the last byte of a sound response. */
  time: (path: string) => Promise<number>;
  /** The time until a page has sent its answer and figures. It then hangs up, which cancels any search for findings. */
  timeToAnswer: (path: string) => Promise<number>;
  json: <Body>(path: string) => Promise<Body>;
  /** Waits until the summaries hold everything written so far. */
  caughtUp: () => Promise<void>;
  /** Waits until a sync has ended, which empties the caches if the game has written. */
  nextSync: () => Promise<void>;
};

/** What a page shows in place of its figures, and what React streams when a panel throws. */
const FAILED_PAGE = /data-page-error|data-dgst/;
const CATCH_UP_MS = 300_000;

export async function openSite({ environment }: Bench): Promise<Site> {
  const token = (await runCli(["token", "create", "--role", "admin"], environment)).stdout.trim();
  const headers = { authorization: `Bearer ${token}` };
  const server = spawnCli(["start", "--port", "0"], environment);
  const app = await whenServing(server);

  const get = async (path: string): Promise<string> => {
    const response = await fetch(app.url + path, { headers, redirect: "manual" });
    const body = await response.text();
    if (response.status !== 200 || FAILED_PAGE.test(body))
      throw new Error(`${path} failed with status ${response.status}.\n${app.output()}`);
    return body;
  };
  const readAnswer = async (path: string): Promise<void> => {
    const { body } = await fetch(app.url + path, { headers });
    let text = "";
    for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      text += piece;
      if (text.includes('data-testid="answer"')) return;
    }
    throw new Error(`${path} gave no answer.\n${app.output()}`);
  };
  const json = async <Body>(path: string): Promise<Body> => JSON.parse(await get(path));
  const caughtUp = async (): Promise<void> => {
    for (const since = Date.now(); Date.now() < since + CATCH_UP_MS; await sleep(250)) {
      if (Date.parse((await json<Status>("/api/v1/status")).syncedAt ?? "") >= since) return;
    }
    throw new Error(`The summaries did not catch up.\n${app.output()}`);
  };
  const nextSync = async (): Promise<void> => {
    const syncedAt = async (): Promise<string | null> => (await json<Status>("/api/v1/status")).syncedAt;
    for (const last = await syncedAt(); last === (await syncedAt()); ) await sleep(250);
  };
  return {
    ...app,
    nextSync,
    timeToAnswer: async (path: string): Promise<number> => (await timed(() => readAnswer(path))).ms,
    pid: server.pid,
    headers,
    json,
    caughtUp,
    time: async (path: string): Promise<number> => (await timed(() => get(path))).ms,
  };
}
