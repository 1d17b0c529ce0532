import { type Dump, describe } from "./dump.ts";
import type { Input, Reading } from "./input.ts";

const ID_BYTES = 16;
const TIME_BYTES = 8;

/** Passes over a string that more fields follow. */
export function* skipString(input: Input): Reading {
  if (input.isLow) yield;
  input.string();
  if (input.isLow) yield;
}

function* skipIds(input: Input): Reading {
  const count = input.length();
  input.at += count * ID_BYTES;
  if (input.isLow) yield;
}

/** Returns the group's memory. */
function* readGroup({ input, memory: { stream } }: Dump, format: number): Reading<number> {
  yield* skipString(input);
  input.skipLengths(format >= 2 ? 3 : 2);
  const pending = input.length();
  for (let left = pending; left > 0; left--) {
    input.at += ID_BYTES + TIME_BYTES;
    if (input.isLow) yield;
    input.length();
  }
  const consumers = input.length();
  for (let left = consumers; left > 0; left--) {
    yield* skipString(input);
    input.at += format >= 3 ? 2 * TIME_BYTES : TIME_BYTES;
    yield* skipIds(input);
  }
  if (format >= 5) yield* skipIds(input);
  return stream.group + pending * stream.pending + consumers * stream.consumer;
}

function* skipIdempotencyRecords(input: Input): Reading {
  input.skipLengths(2);
  for (let producers = input.length(); producers > 0; producers--) {
    yield* skipString(input);
    for (let messages = input.length(); messages > 0; messages--) {
      yield* skipString(input);
      input.skipLengths(2);
    }
  }
  input.skipLengths(2);
}

export function* readStream(dump: Dump, format: number): Reading {
  const { input, memory } = dump;
  const nodes = input.length();
  let bytes = memory.stream.base + nodes * (nodes === 1 ? memory.stream.node : memory.stream.laterNode);
  for (let left = nodes; left > 0; left--) {
    if (input.isLow) yield;
    if (input.string() !== ID_BYTES) throw input.corruptString("a stream node has no id");
    if (input.isLow) yield;
    bytes += memory.packed(input.string());
  }
  if (input.isLow) yield;
  const length = input.length();
  input.skipLengths(format >= 2 ? 7 : 2);
  for (let groups = input.length(); groups > 0; groups--) bytes += yield* readGroup(dump, format);
  if (format >= 4) yield* skipIdempotencyRecords(input);
  describe(dump, "stream", "stream", length, bytes);
}
