import { UserError } from "#lib/model/errors.ts";
import { formatBytes, formatNumber } from "#lib/model/format.ts";
import { crc64 } from "./crc64.ts";
import { inflateLzf, MOST_LZF_RATIO } from "./lzf.ts";

/** Reading that pauses, by yielding, whenever the input `isLow`. */
export type Reading<T = void> = Generator<void, T, void>;

/** After a check of `isLow`, this much can be read without another. No step between two checks reads more. */
const LOOKAHEAD = 512;

/** Enough for a packed collection's header, or for a 64-bit integer's digits. */
const HEAD_BYTES = 20;

/** Of one string that has to be held whole. */
const MAX_HELD_BYTES = 64 * 1024 ** 2;

const INTEGER_FORM = 0xc0;
const LZF_FORM = 0xc3;
const INT64_LIMITS = ["9223372036854775807", "9223372036854775808"] as const;

/**
 * A window onto a dump that arrives in pieces. Skipping only moves the position, if need be far past what has
 * arrived, so a value costs no memory whatever its length field claims.
 */
export class Input {
  bytes = new Uint8Array(2 * LOOKAHEAD);
  view = new DataView(this.bytes.buffer);
  at = 0;
  #end = 0;
  #lowAt = -1;
  #wanted = 0;
  #dropped = 0;
  #crc = 0n;
  #hasEnded = false;

  // The string that was read last.
  size = 0;
  #form = 0;
  #start = 0;
  #integer = 0;
  readonly #head = new Uint8Array(HEAD_BYTES);
  readonly #headView = new DataView(this.#head.buffer);

  get isLow(): boolean {
    return this.at > this.#lowAt;
  }

  get offset(): number {
    return this.#dropped + this.at;
  }

  get received(): number {
    return this.#dropped + this.#end;
  }

  append(chunk: Uint8Array): void {
    const used = Math.min(this.at, this.#end);
    this.#crc = crc64(this.bytes.subarray(0, used), this.#crc);
    if (used > 0) this.bytes.copyWithin(0, used, this.#end);
    this.#dropped += used;
    this.at -= used;
    this.#end -= used;

    const needed = this.#end + chunk.length + LOOKAHEAD;
    if (needed > this.bytes.length) {
      this.bytes = new Uint8Array(this.bytes.buffer.transfer(Math.ceil(needed * 1.5)));
      this.view = new DataView(this.bytes.buffer);
    }
    this.bytes.set(chunk, this.#end);
    this.#end += chunk.length;
    this.#setLowMark();
  }

  /** Reading past the end then gives zeros, and `isLow` tells that it happened. */
  end(): void {
    this.#hasEnded = true;
    this.bytes.fill(0, this.#end);
    this.#setLowMark();
  }

  #setLowMark(): void {
    this.#lowAt = this.#end - this.#wanted - (this.#hasEnded ? 0 : LOOKAHEAD);
  }

  /** Of everything before the position. */
  checksum(): bigint {
    return crc64(this.bytes.subarray(0, this.at), this.#crc);
  }

  truncated(): UserError {
    const where = `it ends at byte ${formatNumber(this.received)}, before its end mark`;
    return new UserError(
      "invalid_input",
      `The dump is truncated: ${where}. It was copied in part or while being written, or a length in it is corrupt.`,
    );
  }

  corrupt(cause: string, offset = this.offset): UserError {
    if (this.#hasEnded && this.at > this.#end) return this.truncated();
    return new UserError("invalid_input", `The dump is corrupt at byte ${formatNumber(offset)}: ${cause}.`);
  }

  byte(): number {
    return this.bytes[this.at++] as number;
  }

  /** Unix milliseconds. */
  time(): number {
    this.at += 8;
    return this.view.getUint32(this.at - 8, true) + this.view.getInt32(this.at - 4, true) * 2 ** 32;
  }

  /** Inexact above 2^53, where only ids and markers are. */
  length(): number {
    const first = this.byte();
    if (first < 0x40) return first;
    if (first < 0x80) return ((first & 0x3f) << 8) | this.byte();
    if (first > 0x81) throw this.corrupt(`no length starts with the byte ${first}`, this.offset - 1);
    const high = first === 0x81 ? this.#bigEndian() : 0;
    return high * 2 ** 32 + this.#bigEndian();
  }

  #bigEndian(): number {
    this.at += 4;
    return this.view.getUint32(this.at - 4);
  }

  skipLengths(count: number): void {
    for (let left = count; left > 0; left--) this.length();
  }

  /** Passes over a string and returns its size. Until the next read, the methods below tell more about it. */
  string(): number {
    const form = this.bytes[this.at] as number;
    let stored: number;
    if (form < INTEGER_FORM) {
      stored = this.length();
      this.size = stored;
    } else if (form === LZF_FORM) {
      this.at++;
      stored = this.length();
      this.size = this.length();
      if (this.size > stored * MOST_LZF_RATIO) throw this.corrupt("a compressed string claims an impossible size");
    } else {
      stored = this.#readInteger(form);
    }
    this.#form = form;
    this.#start = this.at;
    this.at += stored;
    return this.size;
  }

  #readInteger(form: number): number {
    const at = ++this.at;
    if (form > LZF_FORM) throw this.corrupt(`no string starts with the byte ${form}`, this.offset - 1);
    const width = 1 << (form - INTEGER_FORM);
    const value = (this.view.getInt32(at, true) << (32 - 8 * width)) >> (32 - 8 * width);
    this.#integer = value;
    this.size = value < 0 ? 2 : 1;
    for (let power = 10; power <= Math.abs(value); power *= 10) this.size++;
    return width;
  }

  get isVerbatim(): boolean {
    return this.#form < INTEGER_FORM;
  }

  get #isStoredAsInteger(): boolean {
    return this.#form >= INTEGER_FORM && this.#form < LZF_FORM;
  }

  /** The bytes that the string takes as an integer, or 0 if Redis would not take it for one. */
  integerWidth(): number {
    if (this.#isStoredAsInteger) return 1 << (this.#form - INTEGER_FORM);
    if (this.size > HEAD_BYTES || this.#form === LZF_FORM) return 0;
    const { bytes, at: end } = this;
    const sign = bytes[this.#start] === 0x2d ? 1 : 0;
    const first = this.#start + sign;
    if (first >= end || end - first > 19 || (bytes[first] === 0x30 && this.size > 1)) return 0;
    for (let at = first; at < end; at++) if (((bytes[at] as number) - 0x30) >>> 0 > 9) return 0;
    return end - first === 19 && String.fromCharCode(...bytes.subarray(first, end)) > INT64_LIMITS[sign] ? 0 : 8;
  }

  /** The string's first `count` bytes. */
  head(count: number): DataView {
    if (this.size < count || this.#isStoredAsInteger) throw this.corruptString("a packed collection has no header");
    this.#copy(this.#head, count);
    return this.#headView;
  }

  corruptString(cause: string): UserError {
    return this.corrupt(cause, this.#dropped + this.#start);
  }

  /** Whether all of the string has arrived, with room to read on. */
  get isWhole(): boolean {
    return !this.isLow && this.size <= MAX_HELD_BYTES;
  }

  /** Waits for all of the string, which `copyTo` needs. */
  *whole(): Reading {
    const stored = this.at - this.#start;
    if (Math.max(stored, this.size) > MAX_HELD_BYTES) {
      const cause = `a name or a packed collection claims ${formatBytes(Math.max(stored, this.size))}`;
      throw this.corruptString(`${cause}, and the most that is read is ${formatBytes(MAX_HELD_BYTES)}`);
    }
    if (!this.isLow) return;
    this.at = this.#start;
    this.#wanted = stored;
    this.#setLowMark();
    yield;
    this.#wanted = 0;
    this.#setLowMark();
    this.#start = this.at;
    this.at += stored;
  }

  copyTo(output: Uint8Array): void {
    if (this.#isStoredAsInteger) new TextEncoder().encodeInto(String(this.#integer), output);
    else this.#copy(output, this.size);
  }

  *content(): Reading<Uint8Array> {
    yield* this.whole();
    const output = new Uint8Array(this.size);
    this.copyTo(output);
    return output;
  }

  #copy(output: Uint8Array, count: number): void {
    const { bytes } = this;
    const start = this.#start;
    if (this.#form === LZF_FORM) {
      if (!inflateLzf(bytes, start, this.at, output, count)) {
        throw this.corruptString("a compressed string cannot be unpacked");
      }
    } else for (let index = 0; index < count; index++) output[index] = bytes[start + index] as number;
  }
}
