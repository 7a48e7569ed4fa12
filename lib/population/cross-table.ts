import type { StateColumns } from "@/lib/population/columns";
import { GROUPS } from "@/lib/population/groups";
import type { Keys } from "@/lib/population/player-states";
import type { PopulationReport } from "@/lib/population/report";
import { recordOf } from "@/lib/records";

export function moodByPattern(
  { mood, pattern }: StateColumns,
  keys: Keys,
): PopulationReport["moodByPattern"] {
  const width = GROUPS.pattern.length;
  const counts = new Uint32Array(GROUPS.mood.length * width);
  for (let index = 0; index < keys.length; index++)
    counts[mood[keys[index]!]! * width + pattern[keys[index]!]!]!++;
  return recordOf(GROUPS.mood, (_, row) =>
    recordOf(GROUPS.pattern, (_, column) => counts[row * width + column]!),
  );
}
