import { styleText } from "node:util";
import { describeIdentity } from "#lib/connections/identity.ts";
import { addressOf } from "#lib/model/client.ts";
import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import { escapeControls } from "#lib/model/printable.ts";
import type { Triage } from "#lib/model/triage.ts";
import { discover } from "#lib/redis/discover.ts";
import { parseLocalTarget } from "#lib/redis/target.ts";
import { type CheckResult, checkServer } from "#lib/sampler/check.ts";
import { checkCluster } from "#lib/sampler/check-cluster.ts";
import type { ConnectionFlags } from "./connection-options.ts";
import type { ReportOptions } from "./options.ts";
import { checksText, findingText, paragraphs, report, tagged } from "./report.ts";

const SHOWN_SOURCES = 10;
const NO_SCAN = { rule: "big-key", outcome: "unknown", summary: "Big keys need a scan: run poolglass keys." } as const;
const heading = (text: string) => styleText("bold", escapeControls(text));

function sourcesText({ churnSources, observedShare, traceProblem }: Omit<CheckResult, "findings">): string {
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

function nodesText(nodes: Awaited<ReturnType<typeof checkCluster>>["nodes"]): string {
  const rows = nodes.map(({ address, role, slots, result }) => {
    const place = `${escapeControls(address).padEnd(22)} ${role} ${(slots ? `${formatNumber(slots)} slots` : "").padStart(12)}`;
    return `${place}  ${result ? figuresText(result) : "not reached"}`;
  });
  return [heading("Nodes"), ...rows].join("\n");
}

const figuresText = (result: Pick<CheckResult, "newConnectionsPerSecond" | "commandsPerSecond" | "connectedClients">) =>
  `${formatCount(result.newConnectionsPerSecond, "new connection")} and ${formatCount(result.commandsPerSecond, "command")} a second, ${formatNumber(result.connectedClients ?? 0)} open`;

export async function check(
  url: string,
  options: ReportOptions & ConnectionFlags & { seconds: number },
): Promise<void> {
  const { entry: target, topology, problem } = await discover(parseLocalTarget(url, options as ConnectionFlags));
  if (problem) console.error(problem);
  if (process.stderr.isTTY) console.error(`Watching ${addressOf(target)} for ${options.seconds} s…`);
  const cluster = topology?.kind === "cluster" ? await checkCluster(target, topology, options.seconds) : null;
  const result = cluster ?? (await checkServer(target, options.seconds));
  const { product, findings, checks, triage } = result;
  const text = () =>
    paragraphs(
      `${heading(`${product ?? "Redis"}${cluster ? " cluster" : ""} at ${addressOf(target)}`)}: ${figuresText(result)}`,
      ...findings.map(findingText),
      cluster && nodesText(cluster.nodes),
      sourcesText(result),
      triage?.isSpike && triageText(triage),
      checksText([...checks, NO_SCAN]),
    );
  report(result, text, options);
}
