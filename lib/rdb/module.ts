import { type Dump, describe } from "./dump.ts";
import type { Input, Reading } from "./input.ts";

const NAME_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const LONG_LENGTH = 0x81;

/** A module's id holds its name: nine letters of six bits, above ten bits of version. */
export function readModuleName(input: Input): string {
  const start = input.at;
  const rough = input.length();
  const id = input.bytes[start] === LONG_LENGTH ? input.view.getBigUint64(start + 1) : BigInt(rough);
  return Array.from({ length: 9 }, (_, index) => NAME_LETTERS[Number((id >> BigInt(58 - 6 * index)) & 63n)]).join("");
}

/** Returns the size of what the module stored, uncompressed. */
export function* skipModuleData(input: Input): Reading<number> {
  for (let size = 0; ; size += 8) {
    if (input.isLow) yield;
    const tag = input.length();
    if (tag === 0) return size;
    if (tag <= 2) input.length();
    else if (tag <= 4) input.at += tag === 3 ? 4 : 8;
    else if (tag === 5) size += input.string();
    else throw input.corrupt("a module's data is of no known kind");
  }
}

export function* readModule(dump: Dump): Reading {
  const type = readModuleName(dump.input);
  describe(dump, type, "raw", null, yield* skipModuleData(dump.input));
}
