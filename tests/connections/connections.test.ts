import * as fc from "fast-check";
import { expect, test } from "vitest";
import { clientsToCsv } from "#lib/connections/csv.ts";
import { filterClients } from "#lib/connections/filter.ts";
import { groupClients } from "#lib/connections/groups.ts";
import { NOTHING_OWN, toSample } from "#lib/connections/rates.ts";
import { fromColumns, toColumns } from "#lib/model/client-columns.ts";
import { clientsOf } from "#tests/support/fixtures.ts";

test.for([
  [{ idle: 1 }, "active"],
  [{ age: 500, idle: 200 }, "idle"],
  [{ age: 500, idle: 500, cmd: "NULL" }, "never-used"],
  [{ age: 500, idle: 499, cmd: "client|setinfo" }, "never-used"],
  [{ age: 500, idle: 500, cmd: "get" }, "idle"],
  [{ age: 500, idle: 20, cmd: "ping" }, "pinged"],
  [{ age: 500, idle: 0, cmd: "ping", "tot-cmds": 90_000 }, "active"],
  [{ idle: 99, flags: "b", cmd: "blpop" }, "by-design"],
  [{ idle: 99, cmd: "blpop" }, "idle"],
  [{ idle: 99, sub: 1 }, "by-design"],
  [{ idle: 99, flags: "S" }, "by-design"],
  [{ idle: 99, flags: "O" }, "by-design"],
])("%j is %s", ([fields, expected]) => {
  expect(clientsOf([fields])[0].class).toBe(expected);
});

const someClients = fc
  .array(
    fc.record({
      id: fc.nat(),
      addr: fc.ipV4().map((ip) => `${ip}:1`),
      name: fc.constantFrom("", "a", "b"),
      idle: fc.nat(999),
    }),
  )
  .map(clientsOf);

test("columns hold a list exactly", async () => {
  await fc.assert(
    fc.property(someClients, (clients) => {
      expect(fromColumns(JSON.parse(JSON.stringify(toColumns({ at: 1, clients }))))).toEqual({ at: 1, clients });
    }),
  );
});

test("a group counts the rows that its filter selects", async () => {
  await fc.assert(
    fc.property(someClients, (clients) => {
      for (const { value, count } of groupClients(clients, "name")) {
        expect(filterClients(clients, { name: value })).toHaveLength(count);
      }
    }),
  );
});

test("every word of a search must match, in any case", () => {
  const clients = clientsOf([
    { id: 1, name: "Checkout" },
    { id: 2, name: "checkout", cmd: "set" },
    { id: 3, cmd: "set" },
  ]);
  expect(filterClients(clients, { search: " checkOUT  set" }).map(({ id }) => id)).toEqual([2]);
});

test("a name cannot start a formula in the CSV", () => {
  expect(clientsToCsv(clientsOf([{ name: '=HYPERLINK("x",1)' }]))).toContain(`,"'=HYPERLINK(""x"",1)",`);
});

const reading = (clock, info) => ({ at: clock * 1000, clock, info, own: NOTHING_OWN, roundTripMs: 1 });

test("a rate is growth over time, and unknown across a reset or a restart", async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.nat(), fc.boolean(), (before, after, restarted) => {
      const info = (total, run_id) => ({ run_id, total_connections_received: String(total) });
      const sample = toSample(reading(12, info(after, restarted ? "b" : "a")), reading(10, info(before, "a")));
      expect(sample.newConnectionsPerSecond).toBe(restarted || after < before ? null : (after - before) / 2);
    }),
  );
});
