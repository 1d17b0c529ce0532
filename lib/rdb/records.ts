import type { Dump } from "./dump.ts";
import type { Reading } from "./input.ts";
import { skipModuleData } from "./module.ts";
import { skipString } from "./stream.ts";

// The records between keys that a report has no use for.

type Skipper = (dump: Dump) => Reading | undefined;

const MAX_TEMPLATES = 1_000_000;

const lengths =
  (count: number): Skipper =>
  ({ input }) =>
    void input.skipLengths(count);

function* earlyFunction({ input }: Dump): Reading {
  yield* skipString(input);
  yield* skipString(input);
  if (input.length() !== 0) yield* skipString(input);
  yield* skipString(input);
}

function* moduleAux({ input }: Dump): Reading {
  input.length();
  yield* skipModuleData(input);
}

function* keyMetadata({ input }: Dump): Reading {
  for (let left = input.length(); left > 0; left--) {
    input.at += 4;
    yield* skipModuleData(input);
  }
}

function* hashTemplate({ input, templates }: Dump): Reading {
  const [id, fields] = [input.length(), input.length()];
  if (templates.set(id, fields).size > MAX_TEMPLATES) throw input.corrupt("it has over a million hash templates");
  for (let left = fields; left > 0; left--) yield* skipString(input);
}

function* slotImport({ input }: Dump): Reading {
  yield* skipString(input);
  for (let left = input.length(); left > 0; left--) {
    if (input.isLow) yield;
    input.skipLengths(2);
  }
}

/** By opcode. */
const COMMON: Record<number, Skipper> = {
  // Table sizes, access frequency and idle time.
  251: lengths(2),
  249: ({ input }) => void input.byte(),
  248: lengths(1),
  247: moduleAux,
  246: earlyFunction,
  245: ({ input }) => skipString(input),
  // A cluster slot's sizes.
  244: lengths(3),
};

/** 107 and 121 are Redis Enterprise's. */
export const REDIS_RECORDS: Record<number, Skipper> = {
  ...COMMON,
  243: keyMetadata,
  242: hashTemplate,
  121: lengths(1),
  107: lengths(1),
};

export const VALKEY_RECORDS: Record<number, Skipper> = { ...COMMON, 243: slotImport };
