import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { spawnCli } from "./run-cli";

export type App = {
  /** With no trailing slash. */
  url: string;
  environment: Record<string, string>;
  /** All that it has printed so far, on both streams. */
  output: () => string;
  /** Resolves with the exit code. */
  stop: (signal?: NodeJS.Signals) => Promise<number | null>;
};

/** Waits until a process that runs `start` says that it is ready. */
export async function whenServing(child: ChildProcessWithoutNullStreams): Promise<Omit<App, "environment">> {
  let output = "";
  const closed = once(child, "close");
  const port = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const port = /Shadowboard is at http:\S+:(\d+)\s/.exec(output)?.[1];
        if (port) resolve(port);
      });
    }
    closed.then(() => reject(new Error(`The server did not start:\n${output}`)), reject);
  });
  return {
    url: `http://127.0.0.1:${port}`,
    output: () => output,
    stop: async (signal = "SIGTERM") => {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

/** Serves the production build, on a free port unless `environment` names one. */
export async function startApp(environment: Record<string, string>, args: string[] = []): Promise<App> {
  const child = spawnCli(["start", ...args], { PORT: "0", ...environment });
  return { ...(await whenServing(child)), environment };
}
