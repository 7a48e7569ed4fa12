import type { Metric } from "@/lib/game";
import type { Boss } from "@/lib/players/bosses";
import type { Divergence } from "@/lib/players/divergence";
import type { PlayerBrief } from "@/lib/players/list";
import type { MessagePage, PlayerMessage } from "@/lib/players/messages";
import type { Paths, Zoom } from "@/lib/players/paths";
import type { StateReading } from "@/lib/state/read-state";
import type { Status } from "@/lib/summaries/status";
import type { TimeMarker } from "@/lib/time/marker";

export type PlayerState = {
  reading: StateReading;
  /** As stored, indented. Null if it is too large to read. */
  document: string | null;
  bytes: number;
  version: number;
  /** Null for a time, such as infinity, that no calendar has. */
  createdAt: string | null;
  updatedAt: string | null;
};

/** `cohort` is null where the assignment was removed. */
export type CohortChange = { at: string | null; cohort: string | null; phase: number; source: string };

/** Each `mae` is the report's metric over the whole log. */
export type Lookalikes = {
  /** By state only where the player has too few pairs to show how they diverge. */
  by: "divergence" | "state";
  players: (PlayerBrief & { distance: number; pairs: number; mae: number | null })[];
  mae: number | null;
  everyoneMae: number | null;
};

/** It covers the player's whole log. Only the paths follow the zoom. */
export type PlayerReport = {
  id: string;
  answer: string;
  /** What is missing or wrong, each a sentence. */
  caveats: string[];
  /** In the game's own admin tool. */
  url: string | null;
  metric: Metric;
  cohort: string;
  /** Whether an exclusion leaves this player out of every other report. */
  excluded: boolean;
  /** "off" where the excluded hours are counted. */
  exclusions?: "off";
  cohortChanges: CohortChange[];
  messages: number;
  metrics: Record<Metric, Divergence>;
  bosses: Boss[];
  worst: PlayerMessage | null;
  /** The one that `message` asked for. */
  chosen: PlayerMessage | null;
  state: PlayerState | null;
  similar: Lookalikes;
  log: MessagePage;
  zoom: Zoom;
  paths: Paths;
  /** The mood that was last recorded before each message of the chosen metric's path, if any was. */
  moodsThen: (string | null)[];
  markers: TimeMarker[];
  status: Status;
};
