import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseClientList } from "#lib/replies/client-list.ts";
import { commandTotals, parseInfo, productOf } from "#lib/replies/info.ts";
import { parseSlowlog } from "#lib/replies/slowlog.ts";
import { clientLine, corpusText } from "#tests/support/fixtures.ts";

describe.for([
  ["redis-7.0.15", "Redis 7.0.15"],
  ["redis-8.6.3", "Redis 8.6.3"],
  ["valkey-9.1.2", "Valkey 9.1.2"],
])("recorded replies of %s", ([folder, product]) => {
  test("every line of CLIENT LIST is a connection", () => {
    const reply = corpusText(`replies/${folder}/client-list.txt`);
    const ids = [...reply.matchAll(/^id=(\d+)/gm)].map(([, id]) => Number(id));
    expect(ids.length).toBeGreaterThan(3);
    expect(parseClientList(reply).map(({ id }) => id)).toEqual(ids);
  });

  test("INFO names the product and its commands", () => {
    const info = parseInfo(corpusText(`replies/${folder}/info-everything.txt`));
    expect(productOf(info)).toBe(product);
    expect(commandTotals(info).map(({ name }) => name)).toContain("set");
  });
});

test.for([
  ["10.0.0.1:6000", "10.0.0.1", 6000],
  ["[2001:db8::1]:6000", "2001:db8::1", 6000],
  ["/var/run/my redis.sock:0", "/var/run/my redis.sock", 0],
  ["?:0", "?", 0],
])("the address %s", ([addr, host, port]) => {
  expect(parseClientList(clientLine({ addr }))).toMatchObject([{ host, port }]);
});

test("a client's name cannot pass for another field, in any field order", async () => {
  const name = fc.oneof(fc.stringMatching(/^[!-~]{0,20}$/), fc.constantFrom("idle=9", "addr=1.1.1.1:1", "cmd=x"));
  const row = fc.record({ id: fc.nat(), name, age: fc.nat(), idle: fc.nat() });
  await fc.assert(
    fc.property(fc.array(row), fc.nat(), (rows, turn) => {
      const rotate = (fields) => [...fields.slice(turn % fields.length), ...fields.slice(0, turn % fields.length)];
      const reply = rows.map((fields) => rotate(clientLine(fields).split(" ")).join(" ")).join("\n");
      expect(parseClientList(reply)).toMatchObject(
        rows.map((fields) => ({ ...fields, host: "10.0.0.1", command: "get" })),
      );
    }),
  );
});

test.for([
  [["SET", "user:1", "secret"], "user:1"],
  [["AUTH", "secret"], null],
  [["ECHO", "secret"], null],
  [["EVAL", "return 'secret'", "1", "k", "secret"], "k"],
  [["EVAL", "return 1", "0", "secret"], null],
  [["GET", "a\u001b[2J"], "a\\x1b[2J"],
])("a slow %j keeps only its key", ([words, key]) => {
  const [slow] = parseSlowlog([[1, 1, 20_000, words.map((word) => Buffer.from(word)), Buffer.from("10.0.0.1:1")]]);
  expect(slow).toMatchObject({ command: words[0].toLowerCase(), key, host: "10.0.0.1" });
  expect(JSON.stringify(slow)).not.toContain("secret");
});
