import type { SeenKey } from "#lib/model/keys.ts";
import type { Input } from "./input.ts";
import type { MemoryModel } from "./memory.ts";

/** What the readers of values share. Each fills in `key`, adding the value's memory to its `bytes`. */
export type Dump = {
  input: Input;
  key: SeenKey;
  version: number;
  /** Valkey numbers its own formats from 80, and gives later type bytes other meanings. */
  isValkeyFormat: boolean;
  memory: MemoryModel;
  /** How many fields each hash template has, by id. */
  templates: Map<number, number>;
};

export function describe({ key }: Dump, type: string, encoding: string, length: number | null, bytes: number): void {
  key.type = type;
  key.encoding = encoding;
  key.length = length;
  key.bytes += bytes;
}
