import { stringify } from "csv-stringify/browser/esm/sync";
import type { Client } from "#lib/model/client.ts";

const HEADERS: Partial<Record<keyof Client, string>> = {
  id: "id",
  host: "host",
  port: "port",
  service: "service",
  name: "name",
  user: "user",
  library: "library",
  libraryVersion: "library_version",
  class: "class",
  age: "age_seconds",
  idle: "idle_seconds",
  command: "last_command",
  flags: "flags",
  db: "db",
  subscriptions: "subscriptions",
  queryBuffer: "query_buffer_bytes",
  outputBuffer: "output_buffer_bytes",
  memory: "memory_bytes",
};

/** Client names are anybody's text, so none may start a formula in a spreadsheet. */
export const clientsToCsv = (clients: Client[]) =>
  stringify(clients, { header: true, columns: HEADERS as Record<string, string>, escape_formulas: true });
