import ansiRegex from "ansi-regex";

/** `number` is where it stands in the paste. Escaped line breaks make several lines of one. */
export type PasteLine = { number: number; text: string };

const INVISIBLE = new RegExp(`${ansiRegex().source}|[\\0\\p{Cf}\\uFFFD]`, "gu");

/** As strings, logs within logs, and syslog write a line break. */
const ESCAPED_BREAK = /(?:(?<!\\)\\+r)?(?<!\\)\\+n|(?:#015)?#012/;
const ESCAPED_RETURN = /(?:#015|\^M|(?<!\\)\\+r)$/;

/** A Windows path or a client's name can hold `\n` too, but not just before a field or a closing quote. */
const HOLDS_ESCAPED_LINES = /(?:\\n|#012)(?:id=|addr=|#|[a-z_]{4,60}:|\\{0,8}["']|$)/;

const ONLY_QUOTES = /^["'“”]*$/;
const END_OF_STRING = /^(\\{0,8}["'“”].*|[\]}),; ]*)$/;

/** Bold marks, and the links that Slack makes of addresses. */
const MARKUP = /\*\*(?=[a-z])|(?<=[\w)])\*\*(?!\*)|<https?:[^|>\s]{1,100}\||(?<=\|[^\s<>]{1,100})>/g;

/** The lines that say something, without what terminals, web pages and log files added on the way. */
export function pasteLines(paste: string): PasteLine[] {
  const lines: PasteLine[] = [];
  const plain = paste
    .replace(INVISIBLE, "")
    .replace(MARKUP, "")
    .replace(/[\t\p{Zs}](?<! )/gu, " ");
  for (const [index, whole] of plain.split(/\r\n?|\n/).entries()) {
    const parts = HOLDS_ESCAPED_LINES.test(whole) ? whole.split(ESCAPED_BREAK) : [whole];
    for (const [position, part] of parts.entries()) {
      const text = part.trim().replace(ESCAPED_RETURN, "");
      if (
        !(
          position > 0 && position === parts.length - 1 && !/addr=|_\w+:/.test(text) ? END_OF_STRING : ONLY_QUOTES
        ).test(text)
      )
        lines.push({ number: index + 1, text });
    }
  }
  return lines;
}
