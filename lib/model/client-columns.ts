import type { Client, ClientList } from "./client.ts";

/** Repeated text is listed once, and each row holds its position. */
type TextColumn = { values: string[]; rows: number[] };
type Column<Value> = [Value] extends [string] ? TextColumn : Value[];

/** A client list by column: a tenth of the size of its rows as JSON. It is stored and sent in this form. */
export type ClientColumns = { at: number; columns: { [Field in keyof Client]: Column<Client[Field]> } };

function textColumn(texts: string[]): TextColumn {
  const positions = new Map<string, number>();
  const rows = texts.map((text) => positions.getOrInsert(text, positions.size));
  return { values: [...positions.keys()], rows };
}

const textAt = ({ values, rows }: TextColumn, row: number) => values[rows[row] ?? 0] ?? "";

export function toColumns({ at, clients }: ClientList): ClientColumns {
  return {
    at,
    columns: {
      id: clients.map((client) => client.id),
      host: textColumn(clients.map((client) => client.host)),
      port: clients.map((client) => client.port),
      service: textColumn(clients.map((client) => client.service)),
      name: textColumn(clients.map((client) => client.name)),
      user: textColumn(clients.map((client) => client.user)),
      library: textColumn(clients.map((client) => client.library)),
      libraryVersion: textColumn(clients.map((client) => client.libraryVersion)),
      db: clients.map((client) => client.db),
      age: clients.map((client) => client.age),
      idle: clients.map((client) => client.idle),
      flags: textColumn(clients.map((client) => client.flags)),
      command: textColumn(clients.map((client) => client.command)),
      subscriptions: clients.map((client) => client.subscriptions),
      queued: clients.map((client) => client.queued),
      queryBuffer: clients.map((client) => client.queryBuffer),
      outputBuffer: clients.map((client) => client.outputBuffer),
      memory: clients.map((client) => client.memory),
      totalCommands: clients.map((client) => client.totalCommands),
      class: textColumn(clients.map((client) => client.class)),
    },
  };
}

export function fromColumns({ at, columns }: ClientColumns): ClientList {
  const clients = columns.idle.map(
    (idle, row): Client => ({
      id: columns.id[row] ?? null,
      host: textAt(columns.host, row),
      port: columns.port[row] ?? null,
      service: textAt(columns.service, row),
      name: textAt(columns.name, row),
      user: textAt(columns.user, row),
      library: textAt(columns.library, row),
      libraryVersion: textAt(columns.libraryVersion, row),
      db: columns.db[row] ?? null,
      age: columns.age[row] ?? null,
      idle,
      flags: textAt(columns.flags, row),
      command: textAt(columns.command, row),
      subscriptions: columns.subscriptions[row] ?? 0,
      queued: columns.queued[row] ?? -1,
      queryBuffer: columns.queryBuffer[row] ?? 0,
      outputBuffer: columns.outputBuffer[row] ?? 0,
      memory: columns.memory[row] ?? null,
      totalCommands: columns.totalCommands[row] ?? null,
      class: textAt(columns.class, row) as Client["class"],
    }),
  );
  return { at, clients };
}
