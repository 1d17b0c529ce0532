import { randomBytes } from "node:crypto";
import { setImmediate as yieldTurn } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Handover } from "#lib/runtime/handover.ts";

const BYTES = randomBytes(3.5 * 1024 ** 2);

/** Reads each block late, as a busy thread would. */
function slowReader() {
  const blocks = [];
  const handover = new Handover(async (block) => {
    await yieldTurn();
    blocks.push(Buffer.from(block));
  });
  return { handover, read: () => Buffer.concat(blocks) };
}

test("bytes arrive whole and in order, however they are cut into packets and parts", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.noBias(fc.nat(BYTES.length))), fc.nat(10), async (cuts, partAt) => {
      const packets = [0, ...cuts.sort((a, b) => a - b)].map((from, index) => BYTES.subarray(from, cuts[index]));
      const { handover, read } = slowReader();
      await handover.pass(packets.slice(0, partAt));
      await handover.pass(packets.slice(partAt));
      expect(read().equals(BYTES)).toBe(true);
      expect(handover.delivered).toBe(BYTES.length);
    }),
    { numRuns: 30 },
  ));

test("what came before a link broke is delivered and counted", async () => {
  const { handover, read } = slowReader();
  function* breaking() {
    yield BYTES;
    throw new Error("reset");
  }
  await expect(handover.pass(breaking())).rejects.toThrow("reset");
  expect([handover.delivered, read().length]).toEqual([BYTES.length, BYTES.length]);
});

test("a block that cannot be read fails the part, and is not counted", async () => {
  const handover = new Handover(() => Promise.reject(new Error("corrupt")));
  await expect(handover.pass([BYTES])).rejects.toThrow("corrupt");
  expect(handover.delivered).toBe(0);
});
