/** Something that happened at a moment, marked on time charts. */
export type TimeMarker = {
  at: number;
  label: string;
  kind: "note" | "rollout" | "release" | "event";
  href?: string;
};
