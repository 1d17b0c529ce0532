import { AddressBook } from "#lib/connections/address-book.ts";
import { classify } from "#lib/connections/classify.ts";
import { breakBetween, NOTHING_OWN, type Reading, toSample } from "#lib/connections/rates.ts";
import type { ClientList } from "#lib/model/client.ts";
import { UserError } from "#lib/model/errors.ts";
import type { Verdicts } from "#lib/model/finding.ts";
import { formatBytes, formatCount, formatDuration } from "#lib/model/format.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import type { Sample } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { type PoolConfig, readPoolConfig } from "#lib/pool/config/read-config.ts";
import { type PasteLine, pasteLines } from "#lib/replies/paste-lines.ts";
import { objectsToRecords, readPastedClientList } from "#lib/replies/pasted-client-list.ts";
import { readPastedInfo } from "#lib/replies/pasted-info.ts";
import { evaluate } from "./evaluate.ts";
import { noEvidence } from "./rule.ts";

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

function readingOf(info: Info, field: string, perSecond: number): Reading {
  const clock = (numberIn(info, field) ?? Number.NaN) / perSecond;
  return { at: clock * SECOND, clock, info, own: NOTHING_OWN, roundTripMs: null };
}

/** Two samples from several outputs, in whichever order they were pasted, or why there are none. */
function compare(outputs: Info[]): { samples: Sample[]; latest?: Info; note?: string } {
  if (outputs.length < 2) return { samples: [] };
  const clocks = [
    outputs.map((info) => readingOf(info, "server_time_usec", 1e6)),
    outputs.map((info) => readingOf(info, "uptime_in_seconds", 1)),
  ];
  const timed = clocks
    .map((readings) => readings.filter(({ clock }) => !Number.isNaN(clock)))
    .find(({ length }) => length > 1);
  const [first, last] = [timed?.sort((a, b) => a.clock - b.clock)[0], timed?.at(-1)];
  if (!first || !last || first.clock === last.clock) {
    return {
      samples: [],
      note: "Rates need two outputs with different values of uptime_in_seconds, which is in INFO's server section.",
    };
  }
  if (breakBetween(first.info, last.info)) {
    return {
      samples: [],
      note: "The outputs are from different servers, or it restarted or reset its counters between them. Only the last was read.",
    };
  }
  return { samples: [toSample(first, null), toSample(last, first)], latest: last.info };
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

  const { samples, latest = pasted.outputs.at(-1), note } = compare(pasted.outputs);
  const list = rows.length > 0 ? { at: now, clients: classify(rows) } : null;
  const book = new AddressBook(list?.clients);
  const evidence = {
    ...noEvidence("That needs the output of CLIENT LIST."),
    isPaste: true,
    samples,
    info: latest ?? null,
    clients: list,
    book,
  };
  const skipped = list ? otherLines : otherLines.filter((line) => !pasted.used.has(line));
  const [before, after] = samples;
  const numeric = Object.keys(latest ?? {}).flatMap((field) =>
    numberIn(latest ?? {}, field) === null ? [] : [[field, Number(latest?.[field])]],
  );
  return {
    kind: list ? "client-list" : "info",
    ...evaluate(evidence),
    connections: rows.length,
    hosts: book.byHost.size,
    values: Object.fromEntries(numeric),
    rates: before && after ? { ...after, seconds: (after.at - before.at) / SECOND } : null,
    skippedLines: skipped.length,
    skipped: skipped
      .slice(0, SHOWN_SKIPPED.lines)
      .map(({ number, text }) => ({ number, text: text.slice(0, SHOWN_SKIPPED.characters) })),
    notes: note ? [note] : [],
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
