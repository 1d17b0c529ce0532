import { postJson } from "#lib/alerts/post.ts";
import { wordingOf } from "#lib/alerts/wording.ts";
import type { AlertMessage } from "#lib/model/alert.ts";

const SECTION_CHARACTERS = 3000;

const escapeMarkup = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Plain text, so that a client named <!channel> notifies nobody. */
const section = (text: string) => ({
  type: "section",
  text: { type: "plain_text", text: text.slice(0, SECTION_CHARACTERS), emoji: false },
});

/** To an incoming webhook. `text` is what notifications show. */
export function sendToSlack({ url }: { url: string }, message: AlertMessage): Promise<void> {
  const { heading, paragraphs } = wordingOf(message);
  const link = { type: "section", text: { type: "mrkdwn", text: `<${escapeMarkup(message.url)}|Open in Poolglass>` } };
  const text = escapeMarkup(`${heading}. ${paragraphs[0]}`.slice(0, SECTION_CHARACTERS));
  return postJson(
    url,
    JSON.stringify({ text, mrkdwn: false, blocks: [...[heading, ...paragraphs].map(section), link] }),
  );
}
