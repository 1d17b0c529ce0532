import { readdirSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diagnose } from "#lib/findings/diagnose.ts";
import { CORPUS, clientLine, corpusText } from "#tests/support/fixtures.ts";

const cases = ["client-lists", "info"].flatMap((kind) =>
  readdirSync(`${CORPUS}/${kind}`).map((name) => `${kind}/${name}`),
);

const RETYPED = {
  "as it is": (text) => text,
  "with Windows line ends and a byte-order mark": (text) => `\ufeff${text.replace(/\r?\n/g, "\r\n")}`,
  "with old Mac line ends": (text) => text.replace(/\r?\n/g, "\r"),
  "with trailing spaces": (text) => text.replace(/\r?\n/g, " \n"),
  "from a web page": (text) => text.replaceAll(" ", "\u00a0"),
  "in colour": (text) => text.replace(/^.+$/gm, "\u001b[32m$&\u001b[0m"),
  "from PowerShell, in UTF-16": (text) => new TextDecoder().decode(Buffer.from(`\ufeff${text}`, "utf16le")),
};

describe.for(cases)("%s", (name) => {
  const { findings, notFindings, why: _why, ...expected } = JSON.parse(corpusText(`${name}/expected.json`));
  test.for(Object.entries(RETYPED))("%s", ([, retype]) => {
    const diagnosis = diagnose(retype(corpusText(`${name}/input.txt`)));
    expect(diagnosis).toMatchObject(expected);
    expect(diagnosis.findings).toEqual(
      expect.arrayContaining(findings.map((finding) => expect.objectContaining(finding))),
    );
    expect(diagnosis.findings.filter(({ rule }) => notFindings.includes(rule))).toEqual([]);
  });
});

const someRows = fc.uniqueArray(
  fc.record({
    id: fc.nat(),
    addr: fc.oneof(fc.ipV4(), fc.constant("[fd00::1]")).map((ip) => `${ip}:5000`),
    name: fc.stringMatching(/^[a-z0-9:-]{0,12}$/),
    idle: fc.nat(),
    cmd: fc.constantFrom("get", "client|list", "zrangebyscore"),
  }),
  { minLength: 3, selector: ({ id }) => id },
);

const wrapAt = (width) => (line) => line.match(new RegExp(`.{1,${width}}`, "g")).join("\n");

test("any list reads the same however it was carried", async () => {
  const carriers = fc.constantFrom(
    (lines) => lines.join(" "),
    (lines) => JSON.stringify(`${lines.join("\n")}\n`),
    (lines) => JSON.stringify({ msg: JSON.stringify(lines.join("\r\n")) }).replace(/}$/, ""),
    (lines) => JSON.stringify(lines),
    (lines) => lines.map((line, index) => `${index + 1}) "${line}"`).join("\n"),
    (lines) => lines.map((line) => `> 2027-01-05T10:00:00Z redis-1 | ${line}`).join("\n"),
    (lines) =>
      JSON.stringify(
        lines.map((line) => Object.fromEntries(line.split(" ").map((field) => field.split("=")))),
        null,
        2,
      ),
  );
  const wrappers = fc.integer({ min: 40, max: 130 }).map((width) => (lines) => lines.map(wrapAt(width)).join("\n"));
  await fc.assert(
    fc.property(someRows, fc.oneof(carriers, wrappers), (rows, carry) => {
      const lines = rows.map((row) => `${clientLine(row)} user=default resp=2`);
      expect(diagnose(carry(lines), 0).list).toEqual(diagnose(lines.join("\n"), 0).list);
    }),
    { numRuns: 500 },
  );
});

test("a cut-off record counts only once its idle time is whole", async () => {
  const line = clientLine({ id: 2, idle: 345 });
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: line.length }), (length) => {
      const { list, skippedLines } = diagnose(`${clientLine()} events=r\n\n${line.slice(0, length)}`);
      const isWhole = length > line.indexOf("flags");
      expect([list.clients.map(({ idle }) => idle), skippedLines]).toEqual(isWhole ? [[0, 345], 0] : [[0], 1]);
    }),
  );
});

test("any text gives a diagnosis or says what to paste", async () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom(
      "addr=",
      " idle=",
      "id=",
      "\n",
      "\\n",
      "connected_clients:",
      "maxclients:",
      "0",
      "-1",
      "1e999",
      " age=",
    ),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      let said = "";
      try {
        said = JSON.stringify(diagnose(pieces.join("")).findings);
      } catch (error) {
        expect(error.message).toMatch(/Give the output of/);
      }
      expect(said).not.toMatch(/NaN|undefined|∞/);
    }),
    { numRuns: 2000 },
  );
});

test("it says which lines it skipped", () => {
  expect(diagnose(`Look:\n\n${clientLine()}\nThanks`).skipped).toEqual([
    { number: 1, text: "Look:" },
    { number: 4, text: "Thanks" },
  ]);
});

const info = (fields) =>
  Object.entries({ redis_version: "7.0.0", connected_clients: 50, maxclients: 10_000, ...fields })
    .map((field) => field.join(":"))
    .join("\n");
const rulesOf = (text) => diagnose(text).findings.map(({ rule }) => rule);

test("two INFO outputs give rates, in either order", () => {
  const before = info({ uptime_in_seconds: 900_000, total_connections_received: 1000, rejected_connections: 5000 });
  const after = info({ uptime_in_seconds: 900_010, total_connections_received: 4000, rejected_connections: 5000 });
  for (const text of [`${before}\n${after}`, `${after}\n$ sleep 10\n${before}`]) {
    expect(diagnose(text).rates).toMatchObject({ seconds: 10, newConnectionsPerSecond: 300 });
    expect(rulesOf(text)).toEqual(["connection-churn"]);
  }
  expect(rulesOf(after)).toEqual(["rejected-connections"]);
  expect(
    diagnose(`${info({ run_id: "a", uptime_in_seconds: 5 })}\n${info({ run_id: "b", uptime_in_seconds: 9 })}`),
  ).toMatchObject({ rates: null, notes: [expect.stringMatching(/different servers/)] });
});

test("a deploy's young connections with consecutive ids are not churn", () => {
  const young = Array.from({ length: 60 }, (_, index) =>
    clientLine({ id: 9_000_000 + index, age: index < 30 ? 1 : 0 }),
  );
  expect(rulesOf([clientLine({ id: 8_999_000, age: 90_000 }), ...young].join("\n"))).toEqual([]);
});

test("a pool's configuration is reviewed, and too much text is refused", () => {
  expect(diagnose("JedisPoolConfig c = new JedisPoolConfig(); c.setMaxTotal(150);")).toMatchObject({
    kind: "pool-config",
    settings: { maxTotal: 150 },
  });
  expect(() => diagnose("x".repeat(33 * 1024 ** 2))).toThrow(/over 32 MB/);
});

test("parts of INFO add up, a remark overrides nothing, and each server is judged alone", () => {
  const full = info({ connected_clients: 9990, used_memory: 5, run_id: "a" });
  expect(rulesOf(`${full}\n$ redis-cli info memory\nused_memory:6\nmaxmemory:0`)).toEqual(["near-maxclients"]);
  expect(rulesOf(`${full}\nNormally it is connected_clients:200`)).toEqual(["near-maxclients"]);
  expect(diagnose(`${full}\n${info({ run_id: "b" })}`).findings).toMatchObject([
    { summary: expect.stringMatching(/^Server 1 of 2: /) },
  ]);
  expect(diagnose("rejected_connections:5\nrejected_connections:95").findings[0].summary).toMatch(
    /refused 90 connections between/,
  );
});

test.for([
  ["picked by awk", (id) => `addr=10.0.0.5:${id} idle=90000`],
  ["sorted by idle time", (id) => `idle=90000 addr=10.0.0.5:${id}`],
  ["printed by Java", (id) => `{id=${id}, addr=10.0.0.5:${id}, name=, idle=90000, cmd=get}`],
  ["linked by Slack", (id) => clientLine({ id, addr: `<http://10.0.0.5:${id}|10.0.0.5:${id}>`, idle: 90_000 })],
  ["in bold", (id) => clientLine({ id, addr: `10.0.0.5:${id}` }).replace("idle=0", "**idle=90000**")],
  [
    "in Docker's log",
    (id) => JSON.stringify({ log: `${clientLine({ id, addr: `10.0.0.5:${id}`, idle: 90_000 })}\n`, stream: "stdout" }),
  ],
])("rows %s", ([, row]) => {
  const text = Array.from({ length: 30 }, (_, id) => row(id + 1)).join("\n");
  expect(diagnose(text)).toMatchObject({
    connections: 30,
    hosts: 1,
    skippedLines: 0,
    findings: [{ rule: "idle-connections", host: "10.0.0.5" }],
  });
});

test("columns may come in any order", async () => {
  const names = ["id", "addr", "name", "age", "idle", "flags", "cmd"];
  await fc.assert(
    fc.property(fc.shuffledSubarray(names, { minLength: names.length }), (order) => {
      const rows = [1, 2, 3].map((id) => ({
        id,
        addr: `10.0.0.${id}:1`,
        name: `n${id}`,
        age: 9,
        idle: id,
        flags: "N",
        cmd: "get",
      }));
      const text = rows.map((row) => order.map((name) => `${name}=${row[name]}`).join(" ")).join("\n");
      expect(diagnose(text).list.clients).toMatchObject(
        rows.map(({ id, name }) => ({ id, name, age: 9, idle: id, host: `10.0.0.${id}` })),
      );
    }),
  );
});

test("a sentence about a connection is not one", () => {
  expect(diagnose(`${clientLine()}\n\naddr=10.0.0.5 has idle=0 all the time`)).toMatchObject({
    connections: 1,
    skippedLines: 1,
  });
});

test("churn that has stopped is told as past by a list, and cleared by two INFO outputs", () => {
  const list = [clientLine({ id: 5, age: 99 }), clientLine({ id: 20_006, age: 0 })].join("\n");
  expect(diagnose(list).findings).toMatchObject([
    { summary: expect.stringMatching(/have been churning.* 200 .* over the last 100 s/) },
  ]);
  const infos = [0, 5].map((later) => info({ uptime_in_seconds: 100 + later, total_connections_received: 20_005 }));
  expect(diagnose(`# Server\n${infos.join("\n")}\n${list}\nThanks`)).toMatchObject({
    findings: [],
    skipped: [{ text: "Thanks" }],
  });
});
