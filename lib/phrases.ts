import { formatCount } from "@/lib/format";

export function upperFirst(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

export function asSentence(phrase: string): string {
  return upperFirst(phrase.endsWith(".") ? phrase : `${phrase}.`);
}

/** Follows a sentence that gives a count with the same count for the previous period, if there is one. */
export function withPrevious(sentence: string, count: number | undefined): string {
  return count === undefined ? sentence : `${sentence} The period before had ${formatCount(count)}.`;
}

const LIST = new Intl.ListFormat("en-GB");

/** Such as "a, b and c". */
export function asList(items: string[]): string {
  return LIST.format(items);
}
