import type { ClientRow } from "#lib/model/client.ts";
import { splitAddress } from "./address.ts";

const FIELDS = [
  "id",
  "addr",
  "name",
  "age",
  "idle",
  "flags",
  "db",
  "sub",
  "psub",
  "ssub",
  "multi",
  "qbuf",
  "omem",
  "tot-mem",
  "cmd",
  "user",
  "lib-name",
  "lib-ver",
  "tot-cmds",
] as const;
type Field = (typeof FIELDS)[number];

/**
 * Field order varies between servers but not within a reply. One expression, compiled from the first
 * line of each kind, reads the others several times faster than splitting them would.
 */
type Layout = { pattern: RegExp; group: Record<Field, number> };

const MAX_FIELDS = 100;
const NO_GROUP = MAX_FIELDS + 1;
const FIELD_NAME = /(?<=^| )[a-z][a-z0-9_-]*(?==)/g;

function compileLayout(names: string[]): Layout {
  const group = Object.fromEntries(FIELDS.map((field) => [field, NO_GROUP])) as Record<Field, number>;
  let groups = 0;
  const parts = names.map((name) => {
    // Only the path of a Unix socket can hold a space.
    const value = name.endsWith("addr") ? "[^ \\r\\n]*(?: [^ =\\r\\n]+(?= ))*" : "[^ \\r\\n]*";
    if (group[name as Field] !== NO_GROUP) return `${name}=${value}`;
    group[name as Field] = ++groups;
    return `${name}=(${value})`;
  });
  return { pattern: new RegExp(`${parts.join(" ")} *\\r?(?:\\n|$)`, "y"), group };
}

function numberOf(text: string | undefined): number | null {
  const value = text ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : null;
}

/** A slice of a string keeps all of it alive, so text is copied out of the reply, once for each value. */
function createTextPool() {
  const copies = new Map<string, string>();
  return (text: string | undefined) => (text ? copies.getOrInsertComputed(text, copyOf) : "");
}

const copyOf = (text: string) => ` ${text}`.slice(1);

function rowOf(match: RegExpExecArray, { group }: Layout, keep: (text?: string) => string): ClientRow | null {
  const address = match[group.addr];
  const idle = numberOf(match[group.idle]);
  if (!address || idle === null) return null;
  const { host, port } = splitAddress(address);
  return {
    id: numberOf(match[group.id]),
    host: keep(host),
    port,
    service: "",
    name: keep(match[group.name]),
    user: keep(match[group.user]),
    library: keep(match[group["lib-name"]]),
    libraryVersion: keep(match[group["lib-ver"]]),
    db: numberOf(match[group.db]),
    age: numberOf(match[group.age]),
    idle,
    flags: keep(match[group.flags]),
    command: keep(match[group.cmd]?.toLowerCase()),
    subscriptions:
      (numberOf(match[group.sub]) ?? 0) + (numberOf(match[group.psub]) ?? 0) + (numberOf(match[group.ssub]) ?? 0),
    queued: numberOf(match[group.multi]) ?? -1,
    queryBuffer: numberOf(match[group.qbuf]) ?? 0,
    outputBuffer: numberOf(match[group.omem]) ?? 0,
    memory: numberOf(match[group["tot-mem"]]),
    totalCommands: numberOf(match[group["tot-cmds"]]),
  };
}

const MAX_LAYOUTS = 256;
const layouts = new Map<string, Layout>();

function layoutOf(line: string): Layout {
  const names = line.match(FIELD_NAME)?.slice(0, MAX_FIELDS) ?? [];
  if (layouts.size >= MAX_LAYOUTS) layouts.clear();
  return layouts.getOrInsertComputed(names.join(" "), () => compileLayout(names));
}

function matchAt({ pattern }: Layout, text: string, start: number) {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/** Reads a CLIENT LIST reply: a connection a line. Lines without `addr` and `idle` are left out. */
export function parseClientList(reply: string): ClientRow[] {
  const rows: ClientRow[] = [];
  const keep = createTextPool();
  let layout = layoutOf("");
  for (let start = 0, end = 0; start < reply.length; start = end + 1) {
    end = reply.indexOf("\n", start);
    if (end < 0) end = reply.length;
    let match = matchAt(layout, reply, start);
    if (!match) {
      layout = layoutOf(reply.slice(start, end));
      match = matchAt(layout, reply, start);
    }
    const row = match && rowOf(match, layout, keep);
    if (row) rows.push(row);
  }
  return rows;
}
