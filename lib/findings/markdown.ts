import type { Incident } from "#lib/model/incident.ts";
import { CAUSE_NAMES, VERDICT_NAMES } from "#lib/model/triage.ts";
import { accountOf } from "./account.ts";

/** Names and notes are anybody's text: none may become a link, a tag, a mention or a heading. */
const literal = (text: string) => text.replace(/[\\`*_[\]<>#|~&@!]/g, "\\$&").replace(/\s*\n\s*/g, " ");

const utc = (at: number) => `${new Date(at).toISOString().slice(0, 19).replace("T", " ")} UTC`;

const section = (title: string, ...blocks: (string | false | null | undefined)[]) =>
  blocks.some(Boolean) ? [`## ${title}`, ...blocks] : [];
const bullets = (items: string[]) => items.map((item) => `- ${literal(item)}`).join("\n");

/** For a post-mortem. */
export function incidentToMarkdown(incident: Incident): string {
  const { title, serverName, from, to, history, notes } = incident;
  const { summary, lead, others, snippet, timeline } = accountOf(incident);
  const causes = history?.triage?.causes.map(
    ({ cause, verdict, summary }) => `${CAUSE_NAMES[cause]} (${VERDICT_NAMES[verdict].toLowerCase()}): ${summary}`,
  );
  const blocks = [
    `# ${literal(title)}`,
    `${literal(serverName)}, ${utc(from)} to ${utc(to)}`,
    literal(summary),
    ...section(
      "Culprit",
      lead && literal(lead.summary),
      lead && bullets(lead.evidence.map(({ label, value }) => `${label}: ${value}`)),
    ),
    ...section("Causes considered", causes && bullets(causes)),
    ...section(
      "Fix",
      lead && literal(lead.fix),
      snippet && `${literal(snippet.title)}:\n\n\`\`\`\n${snippet.text}\n\`\`\``,
    ),
    ...section("Other findings", bullets(others.map((finding) => `${finding.summary} ${finding.fix}`))),
    ...section("Timeline", bullets(timeline.map(({ at, text }) => `${utc(at)}: ${text}`))),
    ...section("Notes", bullets(notes.map(({ at, author, text }) => `${author}, ${utc(at)}: ${text}`))),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
