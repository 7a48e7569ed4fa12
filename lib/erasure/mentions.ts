import { shortId } from "@/lib/format";

/** Stands where an erased player's id was. It is still a UUID, so whatever holds it still reads. */
const ERASED_PLAYER = "00000000-0000-0000-0000-000000000000";

export const ANY_UUID: RegExp = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi;

/** Eight hexadecimal digits that are no part of a longer number, nor of a whole UUID. */
export const ANY_SHORT_ID: RegExp = /(?<![0-9a-f])[0-9a-f]{8}(?![0-9a-f]|(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/gi;

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Puts zeros in place of these ids: whole, without their hyphens, or as short as lists show them. */
export function withoutMentions(text: string, userIds: string[]): string {
  const whole = new RegExp(userIds.map((id) => id.replaceAll("-", "-?")).join("|"), "gi");
  return text
    .replace(whole, ERASED_PLAYER)
    .replace(ANY_SHORT_ID, (short) =>
      userIds.some((id) => id.startsWith(short.toLowerCase())) ? shortId(ERASED_PLAYER) : short,
    );
}

/** Only in strings, because a short id can be all digits, and so can be a part of a number. */
export function withoutMentionsInJson(json: string, userIds: string[]): string {
  return json.replace(JSON_STRING, (text) => withoutMentions(text, userIds));
}
