import { readFileSync } from "node:fs";
import { join } from "node:path";
import { classify } from "#lib/connections/classify.ts";
import { byMetric } from "#lib/model/sample.ts";
import { parseClientList } from "#lib/replies/client-list.ts";

export const CORPUS = join(import.meta.dirname, "../corpus");
export const corpusText = (path) => readFileSync(join(CORPUS, path), "utf8");

const ROW = {
  id: 1,
  addr: "10.0.0.1:50000",
  name: "",
  age: 100,
  idle: 0,
  flags: "N",
  sub: 0,
  multi: -1,
  qbuf: 0,
  omem: 0,
  cmd: "get",
};

/** A line of CLIENT LIST, with `fields` in place of the usual values. */
export const clientLine = (fields = {}) =>
  Object.entries({ ...ROW, ...fields })
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");

export const clientsOf = (rows) => classify(parseClientList(rows.map(clientLine).join("\n")));

export const sampleAt = (at, values = {}) => ({ ...byMetric(() => null), at, ...values });
