import { UserError } from "#lib/model/errors.ts";
import { formatNumber } from "#lib/model/format.ts";
import { type SeenKey, UNKNOWN_TYPE } from "#lib/model/keys.ts";
import { SECOND } from "#lib/model/time.ts";
import type { Dump } from "./dump.ts";
import { Input, type Reading } from "./input.ts";
import { memoryModelOf } from "./memory.ts";
import { REDIS_RECORDS, VALKEY_RECORDS } from "./records.ts";
import { REDIS_VALUES, VALKEY_VALUES } from "./values.ts";

const OPCODE = { end: 255, selectDb: 254, expirySeconds: 253, expiry: 252, aux: 250 };
const HEADER_BYTES = 9;
const FIRST_WITH_CHECKSUM = 5;
const NEWEST = { redis: 15, valkey: 80 };
const KEPT_AUX = new Set(["redis-ver", "valkey-ver", "ctime", "aof-preamble", "aof-base"]);

/** What a dump says of itself. */
export type DumpFacts = {
  version: number;
  /** Such as "Redis 7.0.15". */
  product: string | null;
  createdAt: number | null;
  hasChecksum: boolean;
  /** The start of an append-only file, which lacks the writes made since. */
  isAofBase: boolean;
  isNewerThanKnown: boolean;
};

const NOT_DUMPS: [RegExp, string][] = [
  [/^$/, "The file is empty."],
  [
    /^(\*\d+\r\n|#TS:)/,
    "This is an append-only file of commands, with no dump at its start. Give a .rdb file, such as the .base.rdb beside it.",
  ],
  [/^file /, "This is an append-only file's manifest. Give the .base.rdb file that it names."],
  [/^(PK|BZh|.7zXZ|\(.\/)/s, "This file is compressed, but not with gzip. Unpack it first."],
  [/^/, "This is not an RDB file: at byte 0 it starts with neither REDIS nor VALKEY and a version."],
];

/** Reads an RDB file that is written to it in pieces of any size, and tells `onKey` of each key. */
export class RdbParser {
  readonly #input = new Input();
  readonly #aux = new Map<string, string>();
  readonly #onKey: (key: SeenKey) => void;
  readonly #reading = this.#read();
  #name = new Uint8Array(256);
  #facts: DumpFacts | null = null;

  constructor(onKey: (key: SeenKey) => void) {
    this.#onKey = onKey;
  }

  write(chunk: Uint8Array): void {
    // What follows the checksum is a replication mark or an append-only file's commands.
    if (this.#facts) return;
    this.#input.append(chunk);
    this.#resume();
  }

  /** Until this returns, the keys that were told may be those of a broken file. */
  end(): DumpFacts {
    this.#input.end();
    this.#resume();
    if (!this.#facts) throw this.#input.truncated();
    return this.#facts;
  }

  #resume(): void {
    if (!this.#facts && !this.#input.isLow) this.#facts = this.#reading.next().value ?? null;
  }

  #open(): Dump {
    const input = this.#input;
    const header = String.fromCharCode(...input.bytes.subarray(0, Math.min(HEADER_BYTES, input.received)));
    const [, redisVersion, valkeyVersion] = /^(?:REDIS(\d{4})|VALKEY(\d{3}))$/.exec(header) ?? [];
    const version = Number(redisVersion ?? valkeyVersion);
    if (!version) {
      if (header.length < HEADER_BYTES && /^(REDIS|VALKEY)/.test(header)) throw input.truncated();
      throw new UserError("invalid_input", NOT_DUMPS.find(([start]) => start.test(header))?.[1] as string);
    }
    input.at = HEADER_BYTES;
    const key: SeenKey = {
      db: 0,
      type: UNKNOWN_TYPE,
      encoding: null,
      length: null,
      bytes: 0,
      expiresAtMs: null,
      name: this.#name,
      nameStart: 0,
      nameEnd: 0,
      isGuess: false,
    };
    const isValkeyFormat = valkeyVersion !== undefined;
    return { input, key, version, isValkeyFormat, memory: memoryModelOf(false, "0"), templates: new Map() };
  }

  *#read(): Reading<DumpFacts> {
    const dump = this.#open();
    const { input, key } = dump;
    const values = dump.isValkeyFormat ? VALKEY_VALUES : REDIS_VALUES;
    for (;;) {
      if (input.isLow) yield;
      const code = input.byte();
      const readValue = values[code];
      if (readValue) {
        const nameSize = input.string();
        if (!input.isWhole) yield* input.whole();
        this.#noteName(key, nameSize);
        key.bytes = dump.memory.key(nameSize, key.expiresAtMs !== null);
        const rest = readValue(dump);
        if (rest || input.isLow) this.#saveName(key);
        if (rest) yield* rest;
        if (input.isLow) yield;
        this.#onKey(key);
        key.expiresAtMs = null;
      } else if (code === OPCODE.expiry) key.expiresAtMs = input.time();
      else if (code === OPCODE.end) return yield* this.#close(dump);
      else {
        const rest = this.#readRecord(dump, code);
        if (rest) yield* rest;
      }
    }
  }

  /** A name that is stored as it is stays where it lies in the input. */
  #noteName(key: SeenKey, size: number): void {
    const input = this.#input;
    key.name = input.isVerbatim ? input.bytes : this.#roomForName(size);
    key.nameStart = input.isVerbatim ? input.at - size : 0;
    key.nameEnd = key.nameStart + size;
    if (!input.isVerbatim) input.copyTo(key.name);
  }

  /** Before a pause, in which the input moves on. */
  #saveName(key: SeenKey): void {
    const { name, nameStart, nameEnd } = key;
    key.name = this.#roomForName(nameEnd - nameStart);
    key.nameStart = 0;
    key.nameEnd = nameEnd - nameStart;
    for (let index = 0; index < key.nameEnd; index++) key.name[index] = name[nameStart + index] as number;
  }

  #roomForName(size: number): Uint8Array {
    if (size > this.#name.length) this.#name = new Uint8Array(size);
    return this.#name;
  }

  #readRecord(dump: Dump, code: number): Reading | undefined {
    const { input, key } = dump;
    if (code === OPCODE.aux) return this.#readAux(dump);
    if (code === OPCODE.selectDb) key.db = input.length();
    else if (code === OPCODE.expirySeconds) {
      key.expiresAtMs = input.view.getUint32(input.at, true) * SECOND;
      input.at += 4;
    } else {
      const skip = (dump.isValkeyFormat ? VALKEY_RECORDS : REDIS_RECORDS)[code];
      if (!skip) throw unknownRecord(dump, code);
      return skip(dump);
    }
  }

  *#readAux(dump: Dump): Reading {
    const { input } = dump;
    const decoder = new TextDecoder();
    input.string();
    const name = decoder.decode(yield* input.content());
    input.string();
    if (!KEPT_AUX.has(name)) return;
    this.#aux.set(name, decoder.decode(yield* input.content()));
    const { isValkey, release } = this.#writer();
    dump.memory = memoryModelOf(isValkey, release ?? "0");
  }

  #writer() {
    const valkey = this.#aux.get("valkey-ver");
    const release = /^[\d.]{1,20}/.exec(valkey ?? this.#aux.get("redis-ver") ?? "")?.[0];
    return { isValkey: valkey !== undefined, release };
  }

  *#close(dump: Dump): Reading<DumpFacts> {
    const { input, version } = dump;
    const computed = input.checksum();
    let stored = 0n;
    if (version >= FIRST_WITH_CHECKSUM) {
      stored = input.view.getBigUint64(input.at, true);
      input.at += 8;
    }
    if (input.offset > input.received) yield;
    if (stored !== 0n && stored !== computed) {
      throw input.corrupt("the checksum there does not match, so some byte before it has changed", input.offset - 8);
    }
    const { isValkey, release } = this.#writer();
    return {
      version,
      product: release ? `${isValkey ? "Valkey" : "Redis"} ${release}` : null,
      createdAt: Number(/^\d{9,10}$/.exec(this.#aux.get("ctime") ?? "")?.[0]) * SECOND || null,
      hasChecksum: stored !== 0n,
      isAofBase: this.#aux.get("aof-preamble") === "1" || this.#aux.get("aof-base") === "1",
      isNewerThanKnown: isNewerThanKnown(dump),
    };
  }
}

const isNewerThanKnown = ({ version, isValkeyFormat }: Dump) => version > NEWEST[isValkeyFormat ? "valkey" : "redis"];

function unknownRecord(dump: Dump, code: number): UserError {
  const { input, version } = dump;
  const offset = input.offset - 1;
  if (!isNewerThanKnown(dump)) return input.corrupt(`no record has the type ${code}`, offset);
  return new UserError(
    "invalid_input",
    `The dump is too new: its format is version ${version}, and at byte ${formatNumber(offset)} it has a record of type ${code}, which Poolglass does not know. Scan the live server instead.`,
  );
}
