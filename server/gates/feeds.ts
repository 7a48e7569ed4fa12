import { readFeedSums } from "@/db/signals/feeds";
import { signalNames } from "@/db/signals/store";
import { enteredDefinitions } from "@/lib/gates/entered-criteria";
import { type Feeds, feedFrom } from "@/lib/gates/feed";
import type { Gate } from "@/lib/gates/gates";
import { ALL_TIME, viewOf } from "@/lib/query/view";
import { recordOf } from "@/lib/records";
import type { Context } from "@/server/context";
import { cached } from "@/server/copy/cache";

/** What the game's signals say of a gate's entered criteria. */
export function readFeeds(asking: Context, gate: Gate): Promise<Feeds> {
  return cached(asking, ["feeds", gate], async ({ context, copy }) => {
    const sent = await context.db.read("signal names", signalNames);
    const names = enteredDefinitions(gate).flatMap(([id]) => (sent.includes(id) ? id : []));
    if (names.length === 0) return {};
    const found = await readFeedSums(copy, names, viewOf(ALL_TIME, {}, context.now()));
    return recordOf(names, (name) => feedFrom(found.filter((sums) => sums.name === name)));
  });
}
