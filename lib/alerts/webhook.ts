import { z } from "zod";
import type { Alert, AlertEvent } from "@/lib/alerts/alert";
import { upperFirst } from "@/lib/phrases";

const MAX_URL_LENGTH = 2000;

export const webhookInput = z.object({
  /** Null removes the webhook. */
  url: z
    .url({
      protocol: /^https?$/,
      error: "must be an address that starts with https:// or http://",
      abort: true,
    })
    .max(MAX_URL_LENGTH, `holds at most ${MAX_URL_LENGTH} characters`)
    .transform((text) => new URL(text))
    .refine(({ username, password }) => !username && !password, "cannot hold a user name or password")
    .transform(({ href }) => href)
    .nullable(),
});

/** The three characters that Slack reads as markup for links and mentions. */
function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export type SlackMessage = { text: string; blocks: object[] };

type Origin = { publicUrl: string | undefined; simulated: boolean };

/** Cohort names are users' text, so the words go in a plain-text block. `text` is what a notification shows. */
export function slackMessage(
  words: string,
  href: string,
  { publicUrl = "", simulated }: Origin,
): SlackMessage {
  const text = escaped(`${simulated ? "[Simulated data] " : ""}${words}`);
  const link = `<${escaped(publicUrl + href)}|Open in Shadowboard>`;
  return {
    text: `${text}\n${link}`,
    blocks: [
      { type: "section", text: { type: "plain_text", text, emoji: false } },
      { type: "section", text: { type: "mrkdwn", text: link } },
    ],
  };
}

/** A receiver that never `heardFiring` gets the whole story with the recovery. */
export function alertWords(alert: Alert, event: AlertEvent, heardFiring: boolean): string {
  const { level, title, detail, recovery, limitChanged } = alert;
  if (event === "firing") return `${upperFirst(level)}: ${title}. ${detail}`;
  if (!heardFiring) return `Missed alert: ${title}. ${detail} It has ended since. ${recovery}`;
  return `${limitChanged ? "Ended after a change of limit" : "Recovered"}: ${title}. ${recovery}`;
}
