import type { Branch } from "#lib/keys/pattern-tree.ts";
import { type SeenKey, UNKNOWN_TYPE } from "#lib/model/keys.ts";

/** A class, as V8 would learn to put an object literal's instances in old space, where they are dearer to collect. */
export class ScannedKey implements SeenKey {
  type = UNKNOWN_TYPE;
  encoding: string | null = null;
  length: number | null = null;
  bytes = 0;
  expiresAtMs: number | null = null;
  isGuess = false;
  /** `hidden` is outside the user's key patterns. */
  state: "present" | "gone" | "hidden" = "present";
  branch: Branch | undefined;
  readonly db: number;
  /** The name, in Latin-1. */
  readonly text: string;
  readonly name: Uint8Array;
  readonly nameStart: number;
  readonly nameEnd: number;

  constructor(db: number, text: string, name: Uint8Array, nameStart: number) {
    this.db = db;
    this.text = text;
    this.name = name;
    this.nameStart = nameStart;
    this.nameEnd = nameStart + text.length;
  }
}

export function keysOf(db: number, texts: string[]): ScannedKey[] {
  const names = Buffer.from(texts.join(""), "latin1");
  let start = 0;
  return texts.map((text) => {
    const key = new ScannedKey(db, text, names, start);
    start = key.nameEnd;
    return key;
  });
}
