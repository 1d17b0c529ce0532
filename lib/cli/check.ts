import { styleText } from "node:util";
import { describeIdentity } from "#lib/connections/identity.ts";
import { addressOf } from "#lib/model/client.ts";
import { formatNumber, formatPercent } from "#lib/model/format.ts";
import { escapeControls } from "#lib/model/printable.ts";
import type { Triage } from "#lib/model/triage.ts";
import { parseTarget } from "#lib/redis/target.ts";
import { type CheckResult, checkServer } from "#lib/sampler/check.ts";
import type { ReportOptions } from "./options.ts";
import { checksText, findingText, paragraphs, report, tagged } from "./report.ts";

const SHOWN_SOURCES = 10;
const heading = (text: string) => styleText("bold", escapeControls(text));

function sourcesText({ churnSources, observedShare, traceProblem }: CheckResult): string {
  if (!churnSources.some(({ host }) => host)) return traceProblem ?? "";
  const rows = churnSources.slice(0, SHOWN_SOURCES).map(({ host, perSecond, share, clients }) => {
    const who = [host ?? "not traced", clients.map(describeIdentity).filter(Boolean).join("; ")].join("  ").trim();
    return `${`${formatNumber(perSecond)}/s`.padStart(9)} ${formatPercent(share).padStart(5)}  ${escapeControls(who)}`;
  });
  return [
    heading(`New connections by host, estimated from the ${formatPercent(observedShare)} that were seen`),
    ...rows,
  ].join("\n");
}

const VERDICTS = {
  explains: ["cause", "warning"],
  "ruled-out": ["ruled out", "fine"],
  unknown: ["unknown", "unknown"],
} as const;

const triageText = ({ summary, causes }: Triage) =>
  [
    heading(summary),
    ...causes.map((cause) => tagged(VERDICTS[cause.verdict][0], VERDICTS[cause.verdict][1], cause.summary)),
  ].join("\n");

export async function check(url: string, options: ReportOptions & { seconds: number }): Promise<void> {
  const target = parseTarget(url);
  if (process.stderr.isTTY) console.error(`Watching ${addressOf(target)} for ${options.seconds} s…`);
  const result = await checkServer(target, options.seconds);
  const { product, newConnectionsPerSecond, commandsPerSecond, connectedClients, findings, checks, triage } = result;
  const figures = `${formatNumber(newConnectionsPerSecond)} new connections and ${formatNumber(commandsPerSecond)} commands a second, ${formatNumber(connectedClients ?? 0)} open`;
  const text = () =>
    paragraphs(
      `${heading(`${product ?? "Redis"} at ${addressOf(target)}`)}: ${figures}`,
      ...findings.map(findingText),
      sourcesText(result),
      triage?.isSpike && triageText(triage),
      checksText(checks),
    );
  report(result, text, options);
}
