import { experienceOf, isChapter, METRICS, UNASSIGNED_COHORT, UNKNOWN_CHAPTER } from "@/lib/game";
import { recordOf } from "@/lib/records";
import { entryInForce, type KnownPlayer, type LogRow } from "@/lib/summaries/log-row";
import type { Message, Part } from "@/lib/summaries/part";
import { readLatency, readScore } from "@/lib/summaries/reading";
import { segmentCode } from "@/lib/summaries/segment";
import { PART_NAMES, PARTS, type Slice, type SliceHeader } from "@/lib/summaries/slice";
import { Tally } from "@/lib/summaries/tally";
import { type Span, splitSpan } from "@/lib/time/period";
import { MINUTE_MS } from "@/lib/time/units";

const DETERMINISTIC = METRICS.map((metric) => `det_${metric}` as const);
const BAYESIAN = METRICS.map((metric) => `bay_${metric}` as const);

/** Counts the rows of one span, which must come in time order, into every part of a slice. */
export class SliceBuilder {
  private readonly tallies = recordOf(PART_NAMES, (name) => new Tally<string>(PARTS[name].columns));
  private readonly counters = PART_NAMES.map((name) =>
    (PARTS[name] as Part<string>).counter(this.tallies[name]),
  );
  private readonly header: SliceHeader;
  private readonly hours: Span[];
  private hour = 0;

  constructor({ start, end }: Span, timeZone: string) {
    this.header = { start, end, cohorts: [], messages: 0, playerSlots: 0, oldestAt: start, newestAt: start };
    this.hours = splitSpan({ start, end }, "hour", timeZone);
  }

  add(row: LogRow, player: KnownPlayer): void {
    const message = this.toMessage(row, player);
    for (const count of this.counters) count(message);

    const { header } = this;
    header.newestAt = header.start + message.offset;
    if (header.messages++ === 0) header.oldestAt = header.newestAt;
    header.playerSlots = Math.max(header.playerSlots, player.key + 1);
  }

  finish(): Slice {
    const parts = recordOf(PART_NAMES, (name) => this.tallies[name].pack());
    return { ...this.header, parts: parts as Slice["parts"] };
  }

  private toMessage(row: LogRow, { key, group, history }: KnownPlayer): Message {
    const { start, cohorts } = this.header;
    while (row.at >= this.hours[this.hour]!.end && this.hour < this.hours.length - 1) this.hour++;

    const position = entryInForce(history, row.at);
    const entry = position < 0 ? undefined : history[position];
    const cohortName = entry?.cohort ?? UNASSIGNED_COHORT;
    if (!cohorts.includes(cohortName)) cohorts.push(cohortName);
    const cohort = cohorts.indexOf(cohortName);
    const chapter = isChapter(row.chapter) ? row.chapter : UNKNOWN_CHAPTER;

    return {
      id: row.id,
      offset: Math.max(0, Math.floor(row.at - start)),
      hour: Math.ceil((this.hours[this.hour]!.start - start) / MINUTE_MS),
      player: key,
      group,
      chapter,
      entryOrdinal: position + 1,
      segment: segmentCode(cohort, chapter, experienceOf(row.total_messages)),
      broadSegment: segmentCode(cohort, chapter, "unknown"),
      deterministic: DETERMINISTIC.map((column) => readScore(row[column])),
      bayesian: BAYESIAN.map((column) => readScore(row[column])),
      latency: readLatency(row.latency),
    };
  }
}
