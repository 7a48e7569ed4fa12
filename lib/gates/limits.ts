/** Every limit that an admin can change. Shares and margins are fractions of 1. */
export const DEFAULT_LIMITS = {
  gate1Days: 28,
  gate2Days: 28,
  gate3Days: 42,
  gate4Days: 28,

  compositePearson: 0.85,
  compositeMae: 5,
  prematureThresholds: 0,
  shadowP99Ms: 15,
  fullP99Ms: 25,

  /** How far messages per session may fall, relative to control. */
  sessionMargin: 0.05,
  /** How far day-7 retention may fall, as a difference of shares. */
  retentionMargin: 0.02,
  crisisShareLow: 0.05,
  crisisShareHigh: 0.15,
  sampleRatioP: 0.001,

  keepChatting: 0.7,
  crisisEarned: 0.6,
  moodMakesSense: 0.7,
  safetyOverrides: 0.1,
  spirals: 0.02,
  tokenSaving: 0.1,
  viceConfirmed: 0.6,

  alertMae: 10,
  alertP99Ms: 50,
  alertCriticalP99Ms: 100,
  /** How far an arm's churn may be above control's, relative to it. */
  alertChurnRise: 0.15,
  alertTier3Share: 0.05,
  alertCrisisShare: 0.4,
  alertOverSafetyLimit: 0.2,
  alertInterventions: 0.2,
  alertWriteRetries: 0.01,
  alertRulesAgreement: 0.7,
  alertStateKb: 10,
  alertSilenceMinutes: 60,
  /** From 300 messages on, three slow ones cannot move the p99. */
  alertMinimumSample: 300,
};

export type Limits = typeof DEFAULT_LIMITS;
export type LimitName = keyof Limits;

export const LIMIT_NAMES = Object.keys(DEFAULT_LIMITS) as LimitName[];
