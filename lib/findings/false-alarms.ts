/** The chance that each search finds something in data with nothing to find. Together they make 5%. */
export const FALSE_ALARMS = {
  segments: 0.015,
  otherDimensions: 0.005,
  playerGroups: 0.005,
  divergenceShift: 0.01,
  latencyShift: 0.01,
  confidence: 0.005,
} as const;
