import type { Interval } from "@/lib/stats/estimate";

type Formatter = (value: number | null | undefined) => string;

export const ABSENT = "–";
export const NO_CHANGE = "No change";

/** A fixed locale, so that the server and every browser write the same text. */
function formatter(options: Intl.NumberFormatOptions, unit = "", scale = 1): Formatter {
  const format = new Intl.NumberFormat("en-US", { signDisplay: "negative", ...options });
  return (value) =>
    typeof value === "number" && Number.isFinite(value)
      ? format.format(value * scale).replace("-", "−") + unit
      : ABSENT;
}

function decimals(digits: number): Intl.NumberFormatOptions {
  return { minimumFractionDigits: digits, maximumFractionDigits: digits };
}

const SIGNED = { signDisplay: "exceptZero" } as const;

export const formatCount = formatter(decimals(0));
export const formatPoints = formatter(decimals(1));
export const formatSigned = formatter({ ...decimals(1), ...SIGNED });
/** A difference between two shares, in percentage points. */
const formatShareChange = formatter({ ...decimals(1), ...SIGNED }, " pts", 100);
const formatRelative = formatter({ ...decimals(1), ...SIGNED }, "%", 100);
export const formatMs = formatter(decimals(1), " ms");
const formatRatio = formatter(decimals(3));
/** The variance of a share, in squared percentage points. */
const formatVariance = formatter(decimals(1), " pts²", 10_000);
export const formatNumber = formatter(decimals(2));

/** For a figure of any size, such as a cost of 0.0004. */
const formatAmount = formatter({
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

const percent = formatter(decimals(1), "%", 100);

/** Never rounds a few cases to none, or nearly all to all. */
export const formatShare: Formatter = (share) => {
  if (share && share > 0 && share < 0.0005) return "<0.1%";
  return share && share >= 0.9995 && share < 1 ? ">99.9%" : percent(share);
};

export const formatP: Formatter = (p) => (typeof p === "number" && p < 0.001 ? "<0.001" : formatRatio(p));

const FORMATS = {
  count: formatCount,
  points: formatPoints,
  signed: formatSigned,
  share: formatShare,
  shareChange: formatShareChange,
  relative: formatRelative,
  ms: formatMs,
  ratio: formatRatio,
  number: formatNumber,
  amount: formatAmount,
  variance: formatVariance,
  p: formatP,
};

/** Formats go by name where a function cannot: from a server component to a chart. */
export type FormatName = keyof typeof FORMATS;

export function formatAs(name: FormatName, value: number | null | undefined): string {
  return FORMATS[name](value);
}

export function formatInterval(interval: Interval | null, name: FormatName): string {
  return interval ? interval.map(FORMATS[name]).join(" to ") : ABSENT;
}

/** How far a figure moved. A share moves in points. */
export function formatChange(name: FormatName, change: number): string {
  const size = formatAs(name === "share" ? "shareChange" : name, Math.abs(change)).replace("+", "");
  if (!/[1-9]/.test(size)) return NO_CHANGE;
  return `${change > 0 ? "+" : "−"}${size}`;
}

const DIGITS = /[\d,]+(?:\.(\d+))?/;
const MOST_EXTRA_DECIMALS = 4;

/** What a format multiplies a value by, and how many decimals it then shows. */
function precisionOf(name: FormatName): { scale: number; decimals: number } {
  const [digits = "1", fraction = ""] = DIGITS.exec(formatAs(name, 1)) ?? [];
  return { scale: Number(digits), decimals: fraction.length };
}

/** The change between two figures as they are printed, so that the three numbers add up. */
export function formatChangeBetween(name: FormatName, before: number, now: number): string {
  const { scale, decimals: digits } = precisionOf(name);
  const round = formatter({ ...decimals(digits), useGrouping: false }, "", scale);
  const printed = (value: number): number => Number(round(value).replace("−", "-")) / scale;
  return formatChange(name, printed(now) - printed(before));
}

/** With as many more decimals as it takes not to read as a limit that it differs from. */
export function formatBeside(name: FormatName, value: number, limits: number[]): string {
  const text = formatAs(name, value);
  const limit = limits.find((one) => one !== value && formatAs(name, one) === text);
  if (limit === undefined || /^[<>]/.test(text)) return text;
  const { scale, decimals: usual } = precisionOf(name);
  for (let extra = 1; extra <= MOST_EXTRA_DECIMALS; extra++) {
    const finer = formatter(
      { ...decimals(usual + extra), signDisplay: /^\+/.test(formatAs(name, 1)) ? "exceptZero" : "negative" },
      "",
      scale,
    );
    if (finer(value) !== finer(limit)) return text.replace(/^[+−]?[\d,.]+/, finer(value));
  }
  return text;
}

const compactTick = formatter({ notation: "compact", maximumSignificantDigits: 12 });
const fullTick = formatter({ maximumSignificantDigits: 12 });

/** The shortest form of a round number, for an axis. */
export function formatTick(name: FormatName, value: number): string {
  const sign = value > 0 && ["signed", "shareChange", "relative"].includes(name) ? "+" : "";
  if (name === "share" || name === "relative") return `${sign}${fullTick(value * 100)}%`;
  if (name === "variance") return fullTick(value * 10_000);
  if (name === "shareChange") return sign + fullTick(value * 100);
  return sign + (Math.abs(value) >= 1000 && name === "count" ? compactTick(value) : fullTick(value));
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function shortId(id: string): string {
  return id.slice(0, 8);
}
