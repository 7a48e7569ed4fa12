import type { StoredSlice } from "@/db/summaries/slices";
import { MERGEABLE, type Mergeable, mergeHeaders, mergePart } from "@/lib/summaries/merge";
import { COLUMN_SHEETS, type ColumnSheet, SELDOM_BY_DAY } from "@/lib/summaries/sheets";
import type { Slice } from "@/lib/summaries/slice";
import { isWithin, resolvePeriod, type Span } from "@/lib/time/period";
import { spanAround } from "@/lib/time/span-around";
import { HOUR_MS } from "@/lib/time/units";
import { type Context, clockOf, shared } from "@/server/context";
import { inSteps } from "@/server/in-steps";
import { ALL_TIME, keepOnly, readChosenSlices, readSlices } from "@/server/summaries/slice-cache";

// The stretches between the starts of the preset ranges rarely change, so each is kept merged into one
// block. A preset range then takes three blocks and the present hour, in place of over a hundred slices.

/** `sources` names the slices it was made from. It is used only while they are the current ones. */
type Block = Slice<Mergeable> & { sources: string };

function blocksOf(context: Context): { current: Block[] } {
  return shared(context, "blocks", () => ({ current: [] }));
}

function sourcesOf(stored: readonly StoredSlice[], span: Span): string {
  return stored.flatMap((slice) => (isWithin(slice, span) ? [slice.id] : [])).join();
}

/** Like `readSlices`, for figures that do not care when in the span a message was sent. */
export async function readMerged<Name extends Mergeable>(
  context: Context,
  span: Span,
  names: readonly (Name | ColumnSheet)[],
): Promise<Slice<Name>[]> {
  let blocks: Block[] = [];
  const rest = await readChosenSlices<Name>(context, names, (stored) => {
    blocks = blocksOf(context).current.filter(
      (block) => isWithin(block, span) && block.sources === sourcesOf(stored, block),
    );
    return stored.filter((slice) => isWithin(slice, span) && !blocks.some((block) => isWithin(slice, block)));
  });
  return [...blocks, ...rest].sort((a, b) => a.start - b.start);
}

/** A part at a time, and each is let go of at once, so that merging takes little more memory than its result. */
async function merge(context: Context, slices: StoredSlice[], span: Span): Promise<Block | undefined> {
  const block = { ...mergeHeaders(slices), sources: sourcesOf(slices, span), parts: {} } as Block;
  for (const name of MERGEABLE) {
    const loaded = await readSlices(context, span, name === "players" ? [name, ...COLUMN_SHEETS] : [name]);
    // Another instance has replaced a slice meanwhile.
    if (sourcesOf(loaded, span) !== block.sources) return undefined;
    const part = await inSteps(mergePart(loaded, name, block.cohorts), context.givesWay);
    Object.assign(block.parts, { [name]: part });
    await dropUnneeded(context, span);
  }
  return block;
}

/** Lets go of what is seldom read by day, where a block has it or is `merging` it. */
export function dropUnneeded(context: Context, merging?: Span): Promise<void> {
  const merged = [...blocksOf(context).current, ...(merging ? [merging] : [])];
  const isMergedDay = (slice: Span): boolean =>
    slice.end - slice.start > HOUR_MS && merged.some((span) => isWithin(slice, span));
  return keepOnly(context, (slice, name) => !(SELDOM_BY_DAY.includes(name) && isMergedDay(slice)));
}

/** Merges the stretches that have changed, the longest first. */
export async function refreshBlocks(context: Context): Promise<void> {
  const clock = clockOf(context);
  const starts = (["90d", "28d", "7d"] as const).map((range) => resolvePeriod({ range }, clock).start);
  const thisHour = spanAround(clock.now, "hour", clock.timeZone).start;
  const spans = starts.map((start, index) => ({ start, end: starts[index + 1] ?? thisHour }));
  const stored = await readSlices(context, ALL_TIME, []);
  const blocks = blocksOf(context);
  const blockFor = (span: Span): Block | undefined =>
    blocks.current.find((block) => block.sources === sourcesOf(stored, span));

  // Outdated ones go first, so that the old and the new never take memory together.
  blocks.current = spans.flatMap((span) => blockFor(span) ?? []);
  for (const span of spans.filter((each) => !blockFor(each))) {
    const slices = stored.filter((slice) => isWithin(slice, span));
    const block = slices.length > 1 && (await merge(context, slices, span));
    if (block) blocks.current.push(block);
  }
}
