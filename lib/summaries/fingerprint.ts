import type { Layout } from "@/lib/summaries/layout";

/** The count of a stretch's rows, and the sum of a hash of each row's id and version. */
export type Fingerprint = { start: number; messages: number; checksum: number };

export function addChecksums(a: number, b: number): number {
  return (a + b) % 2 ** 32;
}

/** The starts of the slices that differ from the log's stretches: changed, new or emptied. */
export function differingSlices(logged: Fingerprint[], built: Fingerprint[], layout: Layout): number[] {
  const gaps = new Map<number, { messages: number; checksum: number }>();
  const weigh = (prints: Fingerprint[], sign: number): void => {
    for (const print of prints) {
      const { start } = layout(print.start);
      const gap = gaps.get(start) ?? { messages: 0, checksum: 0 };
      gaps.set(start, {
        messages: gap.messages + sign * print.messages,
        checksum: addChecksums(gap.checksum, sign * print.checksum),
      });
    }
  };
  weigh(logged, 1);
  weigh(built, -1);
  return [...gaps].filter(([, gap]) => gap.messages !== 0 || gap.checksum !== 0).map(([start]) => start);
}
