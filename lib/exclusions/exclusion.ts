import type { Span } from "@/lib/time/period";

/** An exclusion in force. It leaves out a stretch of time, or with none, so many players. */
export type ExclusionRule = { id: number; reason: string; span: Span | null; players: number };
