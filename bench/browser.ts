import { gzipSync } from "node:zlib";
import { type Browser, chromium } from "@playwright/test";
import { type Bench, duration, type Line } from "@/bench/bench";
import type { Site } from "@/bench/site";
import { findBrowser } from "@/scripts/launcher/browser.js";

const SCRIPT_LIMIT = 350_000;
/** "About a second". */
const PAINT_LIMIT_MS = 1_200;
const VISIBLE_SHIFT = 0.001;

type Visit = { path: string; scriptBytes: number; paintedMs: number; shift: number };

/** Runs in the page. */
function layoutShift(): number {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer
    .takeRecords()
    .reduce((sum, entry) => sum + (entry as PerformanceEntry & { value: number }).value, 0);
}

async function visit(browser: Browser, site: Site, path: string): Promise<Visit> {
  const page = await browser.newPage({
    extraHTTPHeaders: site.headers,
    viewport: { width: 1440, height: 900 },
  });
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.body());
  });
  await page.goto(site.url + path);
  const painted = await page.waitForFunction(() => {
    const charts = [...document.querySelectorAll(".recharts-responsive-container, .recharts-wrapper")];
    return charts.every((chart) => chart.querySelector("svg :is(path, rect)")) && performance.now();
  });
  await page.waitForTimeout(1_000);
  const scriptBytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  const result = {
    path,
    scriptBytes,
    paintedMs: Number(await painted.jsonValue()),
    shift: await page.evaluate(layoutShift),
  };
  await page.close();
  return result;
}

/** Each page in a new browser profile, so with nothing cached. */
export async function browserLines({ game }: Bench, site: Site): Promise<Line[]> {
  const [player] = await game.query("select user_id from bayesian_states limit 1");
  const paths = [
    "/",
    "/agreement?range=90d",
    "/latency?range=90d",
    "/population",
    "/players",
    `/players/${player?.user_id}`,
    "/cohorts/2",
    "/gates/1",
    "/reviews",
    "/health",
    "/explore?measure=mae&by=mood",
    "/journeys",
    "/tuning",
    "/status",
  ];
  const browser = await chromium.launch({ executablePath: await findBrowser() });
  const visits: Visit[] = [];
  try {
    for (const path of paths) visits.push(await visit(browser, site, path));
  } finally {
    await browser.close();
  }

  const worst = (
    name: string,
    field: Exclude<keyof Visit, "path">,
    limit: number,
    format: (value: number) => string,
  ): Line => {
    const { path, [field]: value } = visits.reduce((a, b) => (b[field] > a[field] ? b : a));
    return {
      name,
      measured: format(value),
      against: `worst: ${path.replace(player?.user_id, "<uuid>")}`,
      target: format(limit),
      met: value <= limit,
    };
  };
  return [
    worst(
      "Gzipped script of a page",
      "scriptBytes",
      SCRIPT_LIMIT,
      (bytes) => `${Math.round(bytes / 1000)} kB`,
    ),
    worst("Every chart painted, cold", "paintedMs", PAINT_LIMIT_MS, duration),
    worst("Layout shift", "shift", VISIBLE_SHIFT, (shift) => shift.toFixed(3)),
  ];
}
