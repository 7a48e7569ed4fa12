import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "d3-array";
import { type Bench, duration, type Line, megabytes, times } from "@/bench/bench";
import { startWriter } from "@/bench/writer";

const WRITING_MS = 15_000;
const IDLE_MS = 30_000;
/** Postgres takes up to ten seconds to publish its counters. */
const SETTLING_MS = 12_000;
const IDLE_ROWS = 100;

export async function medianWrite(bench: Bench): Promise<number> {
  const writer = await startWriter(bench);
  await sleep(WRITING_MS);
  return (await writer.stop()).medianMs;
}

export function writeCostLine(off: number[], on: number[], lockWaits: number): Line {
  const ratio = sum(on) / sum(off);
  return {
    name: "The game's median write, dashboard on against off",
    measured: `${on.map(duration).join(" and ")} against ${off.map(duration).join(" and ")}, ${lockWaits} lock waits`,
    against: times(ratio),
    target: "1.1×, no lock waits",
    met: ratio <= 1.1 && lockWaits === 0,
  };
}

/** Ask while the server has seen no write: one brings an audit, which on a large log comes minutes later. */
export async function idleReadsLine({ game }: Bench): Promise<Line> {
  const rowsRead = async (): Promise<number> => {
    const [row] = await game.query(
      "select sum(seq_tup_read + idx_tup_fetch)::float8 as rows from pg_stat_user_tables where schemaname = 'public'",
    );
    return row?.rows;
  };
  await sleep(SETTLING_MS);
  const before = await rowsRead();
  await sleep(IDLE_MS);
  const read = (await rowsRead()) - before;
  return {
    name: `Game rows read in ${duration(IDLE_MS)} of idling`,
    measured: String(read),
    target: `under ${IDLE_ROWS}`,
    met: read < IDLE_ROWS,
  };
}

export async function diskLine({ game }: Bench): Promise<Line> {
  const [sizes] = await game.query(`
    select pg_total_relation_size('bayesian_shadow_log')::float8 as log, sum(pg_total_relation_size(oid))::float8 as ours
    from pg_class where relkind = 'r' and relnamespace = 'shadowboard'::regnamespace`);
  const share = sizes?.ours / sizes?.log;
  return {
    name: "All our tables on disk",
    measured: megabytes(sizes?.ours),
    against: `${(100 * share).toFixed(1)}% of the log`,
    target: "10%",
    met: share <= 0.1,
  };
}
