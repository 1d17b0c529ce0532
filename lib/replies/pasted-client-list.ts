import { addressOf, type ClientRow } from "#lib/model/client.ts";
import { parseClientList } from "./client-list.ts";
import type { PasteLine } from "./paste-lines.ts";

/** A connection's fields, and the lines that they came from. */
type PastedRecord = { text: string; lines: PasteLine[] };

/** Old servers print no id. Whatever comes before this on a line is a log prefix, a row number or a quote. */
const RECORD_START = /(?<![\w-])id=\S{1,24} +addr=|(?<![\w=-])addr=|(?<=^| )id=\d+(?: a(?:d(?:dr?)?)?)?$/g;

const KNOWN_FIELD =
  /(?:^| )(?:l?addr|fd|name|age|idle|flags|capa|db|[ps]?sub|multi(?:-mem)?|watch|qbuf(?:-free)?|argv-mem|rb[sp]|o[bl]l|omem|tot-[a-z-]+|events|cmd|user|redir|resp|lib-(?:name|ver)|io-thread|tid|phase)=/;
const FIELDS_ONLY = /^\S+(?: +[a-z][\w-]*=\S*)*(?: +\S+)?$/;
const PART_OF_A_VALUE = /^[\w|][\w|.()*-]*$/;
const NOT_A_FIELD = / (?![a-z][a-z0-9_-]*=)\S*/g;
const CLOSING = new Set(`"'“”\`,;]}\\| `);

/** A row as redis-py and node-redis return it, printed as a dictionary or as JSON. */
const OBJECT = /\{[^{}]{0,4000}\}/g;
const MEMBER = /["']?([\w-]+)["']?\s*(?::|=>)\s*(?:"([^"]*)"|'([^']*)'|(-?\d+))/g;

export function objectsToRecords(paste: string): string {
  if (!/\baddr["']?\s*(:|=>)\s*["']/.test(paste)) return paste;
  return paste.replace(OBJECT, (object) => {
    const record = asRecord([...object.matchAll(MEMBER)].map(([, name, ...value]) => `${name}=${value.join("")}`));
    // As many lines as before, so that skipped lines keep their numbers.
    return record ? `${record} ${object.replace(/[^\n]/g, "")}` : object;
  });
}

/** Fields in any order, led by those that start a record. Null without an address. */
function asRecord(fields: string[]): string | null {
  const { addr, id = [], rest = [] } = Object.groupBy(fields, (field) => /^(id|addr)=/.exec(field)?.[1] ?? "rest");
  return addr ? [...id, ...addr, ...rest, "end="].join(" ") : null;
}

/** From the first field of CLIENT LIST on a line to its end, if all of that is fields. */
function fieldsOn({ text }: PasteLine): string[] {
  const words = text.split(/ +/);
  const first = words.findIndex((word) => word.startsWith("id=") || KNOWN_FIELD.test(word));
  const fields = first < 0 ? [] : words.slice(first);
  // A quote or a log's prefix may hide the id, and a sentence is no row.
  return /id=/.test(words[first - 1] ?? "") || fields.some((field) => !field.includes("=")) ? [] : fields;
}

const columnsOf = (fields: string[]) => fields.map((field) => field.split("=", 1)[0]);

/**
 * The rows of a list whose columns were put in another order, as with awk. Most rows must agree with the first, since a
 * wrapped line can also hold one row's idle time and the next row's address.
 */
function reorderedRows(lines: PasteLine[]): Map<PasteLine, string | null> {
  const rows = lines.filter(({ text }) => /(?:^| )addr=/.test(text));
  const columns = columnsOf(rows[0] ? fieldsOn(rows[0]) : []);
  const isUsual = columns.includes("id") ? columns[0] === "id" && columns[1] === "addr" : columns[0] === "addr";
  const isWhole = columns.includes("addr") && columns.includes("idle") && new Set(columns).size === columns.length;
  if (isUsual || !isWhole) return new Map();
  const layout = columns.join();
  const alike = rows.filter((line) => columnsOf(fieldsOn(line)).join() === layout);
  return new Map(alike.length > rows.length / 2 ? alike.map((line) => [line, asRecord(fieldsOn(line))]) : []);
}

/** A terminal wraps at one width, so a line of that width that is followed by a bare word was cut within a value. */
function wrapWidths(lines: PasteLine[]): Set<number> {
  const cut = lines.filter(
    ({ text }, index) => KNOWN_FIELD.test(text) && !/addr=/.test(lines[index + 1]?.text ?? "addr="),
  );
  const byWidth = Map.groupBy(cut, ({ text }) => text.length);
  return new Set(byWidth.keys().filter((width) => (byWidth.get(width)?.length ?? 0) > 1));
}

/** What joins `next` to the line before it, or null where it does not continue that line. */
function jointBetween(before: string, next: string, wasFullWidth: boolean): string | null {
  if (!FIELDS_ONLY.test(next)) return null;
  const lastWord = before.slice(before.lastIndexOf(" ") + 1);
  const isNameCut = !lastWord.includes("=");
  const joint = isNameCut || !/^\S*=/.test(next) ? "" : " ";
  if (KNOWN_FIELD.test(isNameCut ? lastWord + next : next)) return joint;
  return (wasFullWidth || lastWord === "cmd=") && PART_OF_A_VALUE.test(next) ? joint : null;
}

function findRecords(lines: PasteLine[]): PastedRecord[] {
  const widths = wrapWidths(lines);
  const reordered = reorderedRows(lines);
  const records: PastedRecord[] = [];
  let open: PastedRecord | undefined;
  let before = "";
  for (const line of lines) {
    const unquoted = reordered.get(line) ?? line.text.replace(/^[> ]+/, "");
    // Java prints a row as a map.
    const text = unquoted.includes(", idle=") ? unquoted.replaceAll(", ", " ") : unquoted;
    const starts = Array.from(text.matchAll(RECORD_START), ({ index }) => index);
    // The line broke between the id and the address, or within `laddr`.
    if (open && starts[0] === 0 && text.startsWith("addr=") && /^id=\S+$| l$/.test(before)) starts.shift();
    const head = text.slice(0, starts[0]).trimEnd();
    const joint = open && head ? jointBetween(before, head, starts.length === 0 && widths.has(before.length)) : null;
    if (open && joint !== null) {
      open.text += joint + head;
      open.lines.push(line);
    } else {
      open = undefined;
    }
    for (const [position, start] of starts.entries()) {
      open = { text: text.slice(start, starts[position + 1]), lines: [line] };
      records.push(open);
    }
    before = line.text;
  }
  return records;
}

const endsInIdle = ({ text }: PastedRecord) => / idle=\d+$/.test(text);

/** The record as the server printed it. Null for prose, or where it may have been cut off within `idle`. */
function restore({ text }: PastedRecord, mayEndInIdle: boolean): string | null {
  let end = text.length;
  while (CLOSING.has(text.charAt(end - 1))) end--;
  const record = text.slice(0, end);
  if (!/(?:^| )addr=\S/.test(record) || !(mayEndInIdle ? / idle=\d+\b/ : / idle=\d+ /).test(record)) return null;
  const fields = record.replace(NOT_A_FIELD, "");
  return /^addr=\S+ idle=\d+$/.test(fields) && /^\S+ [a-z]+ /.test(record) ? null : fields;
}

/** Reads CLIENT LIST as people paste it. `used` are the lines that are part of a connection. */
export function readPastedClientList(lines: PasteLine[]): { rows: ClientRow[]; used: Set<PasteLine> } {
  const used = new Set<PasteLine>();
  const reply: string[] = [];
  const records = findRecords(lines);
  // Where every row ends so, columns were picked with awk or cut.
  const mayEndInIdle = records.length > 1 && records.every(endsInIdle);
  for (const record of records) {
    const restored = restore(record, mayEndInIdle);
    if (restored === null) continue;
    reply.push(restored);
    for (const line of record.lines) used.add(line);
  }
  // A crash report lists the current client twice, and of two lists the later is the truth.
  const rows = parseClientList(reply.join("\n"));
  const distinct = new Map(rows.map((row, index) => [row.id === null ? index : `${row.id} ${addressOf(row)}`, row]));
  return { rows: [...distinct.values()], used };
}
