/** Within the ten seconds that container runtimes allow. Work that is cut short is rolled back. */
const PATIENCE_MS = 8_000;

/** Aborts on SIGINT or SIGTERM. A repeat changes nothing, since npm passes on the terminal's own signal. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
  stop.signal.addEventListener("abort", () => setTimeout(() => process.exit(), PATIENCE_MS).unref());
  return stop.signal;
}
