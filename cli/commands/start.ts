import { once } from "node:events";
import { createServer } from "node:http";
import type { Command } from "commander";
import { showProgress } from "@/cli/output";
import { serveContext } from "@/server/context";
import { ensureDemo } from "@/server/demo/ensure-demo";
import { ALL_JOBS } from "@/server/jobs/all-jobs";
import { runJobs } from "@/server/jobs/run-jobs";
import { openContext } from "@/server/open-context";
import { PACKAGE_ROOT } from "@/server/package-root";
import { prepareDatabase } from "@/server/prepare-database";
import { readSettings } from "@/server/settings";

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .option("--host <host>", "address to listen on", "127.0.0.1")
    .option("--port <port>", "port", process.env.PORT ?? "3000")
    .action(async ({ host, port }: { host: string; port: string }) => {
      Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
      const context = await openContext(readSettings(process.env), "info");
      await prepareDatabase(context);
      await ensureDemo(context, showProgress);
      serveContext(context);
      const next = (await import("next")).default;
      const app = next({ dir: PACKAGE_ROOT, hostname: host, port: Number(port) });
      await app.prepare();
      const server = createServer(app.getRequestHandler()).listen(Number(port), host);
      await once(server, "listening");
      console.log(`Shadowboard is at http://${host}:${port}`);
      await runJobs(ALL_JOBS, context, new AbortController().signal);
    });
}
