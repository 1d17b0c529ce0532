import { expect, test } from "vitest";
import { memoryModelOf } from "#lib/rdb/memory.ts";

// MEMORY USAGE of a set of the members m0 to m6999, on servers built with jemalloc.
test.for([
  ["Redis", "7.4.1", 289_640],
  ["Valkey", "8.0.1", 159_264],
])("a large set is estimated as %s %s counts it", ([product, version, measured]) => {
  const { table, setMember } = memoryModelOf(product === "Valkey", version);
  expect((table(7000) + 7000 * setMember(5)) / measured).toBeCloseTo(1, 1);
});
