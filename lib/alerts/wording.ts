import type { AlertMessage } from "#lib/model/alert.ts";
import { formatDuration } from "#lib/model/format.ts";
import { escapeControls } from "#lib/model/printable.ts";
import { SECOND } from "#lib/model/time.ts";

const ENDINGS = {
  passed: "This has passed",
  muted: "This was muted",
  removed: "The server or node is no longer watched",
};

/** A message for people: a one-line heading, and paragraphs of plain text. The link is the channel's to add. */
export function wordingOf({
  status,
  severity,
  server,
  node,
  rule,
  summary,
  culprit,
  fix,
  startedAt,
  endedAt,
  reason,
}: AlertMessage) {
  const state = status === "firing" ? severity : status;
  const heading = escapeControls(
    `[${state.toUpperCase()}] ${rule} on ${server.name}${node ? ` (${node})` : ""}${culprit ? `: ${culprit}` : ""}`,
  );
  const paragraphs = endedAt
    ? [`${ENDINGS[reason ?? "passed"]}, after ${formatDuration((endedAt - startedAt) / SECOND)}: ${summary}`]
    : [summary, `Fix: ${fix}`];
  return { heading, paragraphs: paragraphs.map(escapeControls) };
}
