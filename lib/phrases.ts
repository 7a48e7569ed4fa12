export function upperFirst(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

export function asSentence(phrase: string): string {
  return upperFirst(phrase.endsWith(".") ? phrase : `${phrase}.`);
}

const LIST = new Intl.ListFormat("en-GB");

/** Such as "a, b and c". */
export function asList(items: string[]): string {
  return LIST.format(items);
}
