import { lastMessageTimes } from "@/lib/population/active";
import { spanAround } from "@/lib/time/span-around";
import { type Context, shared } from "@/server/context";
import { ALL_TIME, readSlices } from "@/server/summaries/slice-cache";

/** By player key, the time of the last message in the whole log, or 0. The hours that have ended are kept. */
export async function readLastMessages(context: Context): Promise<Float64Array> {
  const slices = await readSlices(context, ALL_TIME, ["activity"]);
  const thisHour = spanAround(context.now(), "hour", context.settings.timeZone).start;
  const ended = slices.filter((slice) => slice.end <= thisHour);
  const sources = ended.map((slice) => slice.id).join();
  const kept = shared(context, "last messages", () => ({ sources: "", times: lastMessageTimes([]) }));
  if (kept.sources !== sources) Object.assign(kept, { sources, times: lastMessageTimes(ended) });
  return lastMessageTimes(slices.slice(ended.length), kept.times);
}
