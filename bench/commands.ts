import { type Bench, duration, type Line, timed, times } from "@/bench/bench";
import type { Answers } from "@/bench/direct-sql";
import { runCli } from "@/testing/run-cli";

const ERROR_EXIT_CODE = 2;
const TARGET = 10;

/** From the process's start to its end. */
export async function timeCommand({ environment }: Bench, ...args: string[]): Promise<number> {
  const { result, ms } = await timed(() => runCli(args, environment));
  if (result.code === ERROR_EXIT_CODE)
    throw new Error(`shadowboard ${args.join(" ")} failed: ${result.stderr}`);
  return ms;
}

/** A command audits the whole log before it reports, unless nothing at all was written since the last audit. */
export async function commandLines(bench: Bench, direct: Answers): Promise<Line[]> {
  await timeCommand(bench, "sync");
  await bench.game.query(
    "update bayesian_states set version = version where user_id = (select min(user_id::text)::uuid from bayesian_states)",
  );
  const lines: Line[] = [
    { name: "`sync` after a write", measured: duration(await timeCommand(bench, "sync")) },
  ];
  lines.push({ name: "`sync` with nothing written", measured: duration(await timeCommand(bench, "sync")) });
  const explore = ["explore", "--measure", "mae", "--by", "mood"];
  for (const args of [["agreement"], ["latency"], ["population"], ["journeys"], explore]) {
    const ms = await timeCommand(bench, "report", ...args, "--range", "90d", "--json");
    const ratio = (direct.ms.agreement ?? 0) / ms;
    lines.push({
      name: `\`report ${args[0]}\`, against the agreement SQL`,
      measured: duration(ms),
      against: times(ratio),
      target: times(TARGET),
      met: ratio >= TARGET,
    });
  }
  return lines;
}
