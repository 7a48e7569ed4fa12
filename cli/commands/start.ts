import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError, Option } from "commander";
import { showProgress } from "@/cli/output";
import { stopSignal } from "@/cli/stop-signal";
import { isLoopback } from "@/lib/access/hosts";
import { firstAdminPath } from "@/server/access/first-admin";
import type { Context } from "@/server/context";
import { currentCopy } from "@/server/copy/current";
import { ensureDemo } from "@/server/demo/ensure-demo";
import { hostPages } from "@/server/http/host-pages";
import { type Address, browsableOrigin, type HttpServer, startHttpServer } from "@/server/http/server";
import { ALL_JOBS } from "@/server/jobs/all-jobs";
import { runJobs } from "@/server/jobs/run-jobs";
import { openContext } from "@/server/open-context";
import { prepareDatabase } from "@/server/prepare-database";
import { DEFAULT_PORT, readSettings, type Settings } from "@/server/settings";
import { readStatus } from "@/server/summaries/status";
import { syncSummaries } from "@/server/summaries/sync";

const LAST_PORT = 65_535;

function parsePort(text: string): number {
  if (text === "") return DEFAULT_PORT;
  if (/^\d+$/.test(text) && Number(text) <= LAST_PORT) return Number(text);
  throw new InvalidArgumentError(`A port is a whole number up to ${LAST_PORT}.`);
}

function settingsAt(bound: URL): Settings {
  const settings = readSettings(process.env);
  return {
    ...settings,
    publicUrl: settings.publicUrl ?? browsableOrigin(bound),
    needsSignIn: settings.needsSignIn || !isLoopback(bound.href),
  };
}

async function firstAdminNotice(context: Context): Promise<string> {
  const path = context.settings.needsSignIn && (await firstAdminPath(context));
  return path ? `\nCreate the first admin at this one-time link: ${context.settings.publicUrl}${path}` : "";
}

/** So that a load balancer sends visitors only once pages are quick. After a failure, the sync job tries again. */
async function loadCopy(context: Context): Promise<void> {
  try {
    await currentCopy(context);
  } catch (error) {
    context.log.warn({ failure: (error as Error).message }, "loading the copy failed");
  }
}

async function serveUntilStopped(context: Context, server: HttpServer): Promise<void> {
  const origin = browsableOrigin(server.url);
  const notice = await firstAdminNotice(context);
  await loadCopy(context);
  server.serve(await hostPages(context, origin));
  const stop = stopSignal();
  console.log(`Shadowboard is at ${origin}${notice}`);
  await Promise.all([once(stop, "abort").then(server.close), runJobs(ALL_JOBS, context, stop)]);
}

async function start({ host, port, demo }: Address & { demo: boolean }): Promise<void> {
  // With memory to spare, V8 lets garbage grow to several times the live heap before it collects.
  setFlagsFromString("--heap-growing-percent=25");
  const server = await startHttpServer({ host, port });
  let context: Context | undefined;
  try {
    context = await openContext(settingsAt(server.url), "info");
    await prepareDatabase(context);
    if (demo) await ensureDemo(context, showProgress);
    // The demo is small, and its first page should be whole. A game's log is summarised behind the pages.
    const { simulated, backfill } = await readStatus(context);
    if (simulated && backfill) await syncSummaries(context, { progress: showProgress });
    await serveUntilStopped(context, server);
  } finally {
    await server.close();
    await context?.close();
  }
}

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("serve the dashboard and run its background work")
    .option("--host <host>", "address to listen on; any but loopback turns sign-in on", "127.0.0.1")
    .addOption(
      new Option("--port <port>", "port to listen on; 0 takes a free one")
        .env("PORT")
        .default(DEFAULT_PORT)
        .argParser(parsePort),
    )
    .option("--no-demo", "leave a new embedded database empty, for an import")
    .action(start);
}
