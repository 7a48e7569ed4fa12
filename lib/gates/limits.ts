export const DEFAULT_LIMITS = {
  compositePearson: 0.85,
  compositeMae: 5,
  prematureThresholds: 0,
  shadowP99Ms: 15,
  fullP99Ms: 25,
};

export type Limits = typeof DEFAULT_LIMITS;
