import { AddressBook } from "#lib/connections/address-book.ts";
import { classify } from "#lib/connections/classify.ts";
import type { ClientList } from "#lib/model/client.ts";
import { UserError } from "#lib/model/errors.ts";
import { type Verdicts, worstFirst } from "#lib/model/finding.ts";
import { formatBytes, formatCount, formatDuration } from "#lib/model/format.ts";
import { numberIn } from "#lib/model/info.ts";
import type { Sample } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { type PoolConfig, readPoolConfig } from "#lib/pool/config/read-config.ts";
import { type PasteLine, pasteLines } from "#lib/replies/paste-lines.ts";
import { objectsToRecords, readPastedClientList } from "#lib/replies/pasted-client-list.ts";
import { readPastedInfo } from "#lib/replies/pasted-info.ts";
import { evaluate } from "./evaluate.ts";
import { type PastedServer, serversIn } from "./pasted-servers.ts";
import { type Evidence, noEvidence } from "./rule.ts";

export const MAX_PASTE_BYTES = 32 * 1024 ** 2;

export const pasteTooLarge = () =>
  new UserError(
    "too_large",
    `The text is over ${formatBytes(MAX_PASTE_BYTES)}. Give a part of it, or watch the server itself.`,
  );

const WHAT_TO_PASTE =
  "Give the output of `redis-cli CLIENT LIST` or `redis-cli INFO`, or a client's pool configuration.";
const SHOWN_SKIPPED = { lines: 100, characters: 200 };

export type ReplyDiagnosis = Verdicts & {
  kind: "client-list" | "info";
  connections: number;
  hosts: number;
  /** INFO's numeric fields, from its last output. */
  values: Record<string, number>;
  /** Between the first and the last of several INFO outputs. */
  rates: (Omit<Sample, "at"> & { seconds: number }) | null;
  skippedLines: number;
  /** The first of them. */
  skipped: PasteLine[];
  notes: string[];
  list: ClientList | null;
};

export type Diagnosis = ReplyDiagnosis | PoolConfig;

/** Each server is judged alone. A check passes only if it found nothing on any of them. */
function judge(servers: PastedServer[], rest: Evidence): Verdicts {
  const all = servers.map((server, index) =>
    evaluate({ ...rest, ...server, ...(index > 0 && { clients: null, book: new AddressBook() }) }),
  );
  if (all.length < 2) return all[0] ?? evaluate(rest);
  const findings = all.flatMap((verdicts, index) => {
    const group = `Server ${index + 1} of ${all.length}`;
    return verdicts.findings.map((finding) => ({ ...finding, group, summary: `${group}: ${finding.summary}` }));
  });
  return {
    findings: findings.sort(worstFirst),
    checks: all[0]?.checks.filter(({ rule }) => !findings.some((finding) => finding.rule === rule)) ?? [],
  };
}

/** Finds out what a paste is, and judges it by the same rules as a watched server. */
export function diagnose(paste: string, now = Date.now()): Diagnosis {
  if (paste.length > MAX_PASTE_BYTES) throw pasteTooLarge();
  const lines = pasteLines(objectsToRecords(paste));
  if (lines.length === 0) throw new UserError("invalid_input", `The text is empty. ${WHAT_TO_PASTE}`);
  const { rows, used } = readPastedClientList(lines);
  const otherLines = lines.filter((line) => !used.has(line));
  const pasted = readPastedInfo(otherLines);
  if (rows.length === 0 && pasted.outputs.length === 0) {
    const config = readPoolConfig(paste);
    if (config) return config;
    throw new UserError(
      "invalid_input",
      `No connection, INFO field or pool setting was found in the text. ${WHAT_TO_PASTE}`,
    );
  }

  const servers = serversIn(pasted.outputs);
  const { samples = [], info: latest, note } = servers.at(-1) ?? {};
  const several =
    servers.length > 1 &&
    `The outputs are from ${servers.length} different servers, or from before and after a restart. Each was judged alone.`;
  const list = rows.length > 0 ? { at: now, clients: classify(rows) } : null;
  const book = new AddressBook(list?.clients);
  const evidence = {
    ...noEvidence("That needs the output of CLIENT LIST."),
    isPaste: true,
    clients: list,
    book,
  };
  const skipped = pasted.outputs.length > 0 ? otherLines.filter((line) => !pasted.used.has(line)) : otherLines;
  const [before, after] = samples;
  const numeric = Object.keys(latest ?? {}).flatMap((field) =>
    numberIn(latest ?? {}, field) === null ? [] : [[field, Number(latest?.[field])]],
  );
  return {
    kind: list ? "client-list" : "info",
    ...judge(servers, evidence),
    connections: rows.length,
    hosts: book.byHost.size,
    values: Object.fromEntries(numeric),
    rates: before && after ? { ...after, seconds: (after.at - before.at) / SECOND } : null,
    skippedLines: skipped.length,
    skipped: skipped
      .slice(0, SHOWN_SKIPPED.lines)
      .map(({ number, text }) => ({ number, text: text.slice(0, SHOWN_SKIPPED.characters) })),
    notes: [several, note].flatMap((text) => text || []),
    list,
  };
}

/** What was read, in a sentence. */
export function describePaste(diagnosis: Diagnosis): string {
  if (diagnosis.kind === "pool-config") {
    const stated = Object.entries(diagnosis.settings).map(([name, value]) => `${name} ${value}`);
    return `A ${diagnosis.client} pool, with ${stated.join(", ") || "its defaults"}.`;
  }
  const { kind, connections, hosts, values, rates, skippedLines } = diagnosis;
  const read = [
    kind === "client-list" && `${formatCount(connections, "connection")} from ${formatCount(hosts, "host")}`,
    rates ? `INFO twice, ${formatDuration(rates.seconds)} apart` : Object.keys(values).length > 0 && "INFO",
  ];
  return `Read ${read.filter(Boolean).join(" and ") || "INFO"}${skippedLines > 0 ? `, and skipped ${formatCount(skippedLines, "line")}` : ""}.`;
}
