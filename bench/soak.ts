import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { mean, quantile } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { type Bench, duration, type Line, megabytes } from "@/bench/bench";
import type { Site } from "@/bench/site";
import {
  composedViews,
  datedViews,
  filteredViews,
  LIKE_FOR_LIKE,
  otherViews,
  playerViews,
} from "@/bench/views";
import { MINUTE_MS } from "@/lib/time/units";

const USERS = 20;
/** An open page refreshes about this often while messages arrive. */
const THINK_MS = 5_000;
const MEMORY_LIMIT = 700e6;
const FLAT_GROWTH = 1.1;

async function residentBytes({ pid }: Site): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]);
  return 1024 * Number(stdout);
}

/** Twenty users open pages at random, while the server's memory is sampled four times a second. */
export async function soak(bench: Bench, site: Site, minutes: number): Promise<Line[]> {
  const groups = [
    ...Object.values({ ...otherViews(), ...(await playerViews(bench)), ...composedViews(bench.seed) }),
    ...Object.values(LIKE_FOR_LIKE).flatMap(({ path, open }) => (open ? [[path]] : [])),
    ...["/agreement", "/latency"].map((path) => datedViews(path, bench.seed)),
    ...["/agreement", "/latency", "/population"].map((path) => filteredViews(path, bench.seed)),
  ];
  const random = randomInt.source(randomLcg(bench.seed));
  const pick = <Item>(items: Item[]): Item => items[random(items.length)()] as Item;
  const end = Date.now() + minutes * MINUTE_MS;
  const [responses, memory]: [number[], number[]] = [[], []];
  let errors = 0;

  const browse = async (): Promise<void> => {
    for (await sleep(random(THINK_MS)()); Date.now() < end; await sleep(random(2 * THINK_MS)())) {
      await site.time(pick(pick(groups))).then(
        (ms) => responses.push(ms),
        () => errors++,
      );
    }
  };
  const watch = async (): Promise<void> => {
    for (; Date.now() < end; await sleep(250)) memory.push(await residentBytes(site));
  };
  await Promise.all([watch(), ...Array.from({ length: USERS }, browse)]);

  const quarter = (index: number): number =>
    mean(memory.slice((index * memory.length) / 4, ((index + 1) * memory.length) / 4)) ?? 0;
  const peak = Math.max(...memory);
  return [
    {
      name: `${USERS} users for ${minutes} min`,
      measured: `${responses.length} pages, median ${duration(quantile(responses, 0.5) ?? 0)}, p95 ${duration(quantile(responses, 0.95) ?? 0)}, ${errors} errors`,
      target: "no errors",
      met: errors === 0,
    },
    {
      name: "Server memory",
      measured: `peak ${megabytes(peak)}`,
      against: `second quarter ${megabytes(quarter(1))}, last ${megabytes(quarter(3))}`,
      target: `${megabytes(MEMORY_LIMIT)}, flat`,
      met: peak < MEMORY_LIMIT && quarter(3) <= FLAT_GROWTH * quarter(1),
    },
  ];
}
