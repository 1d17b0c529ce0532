import { finished } from "node:stream/promises";
import { createGunzip, type Gunzip } from "node:zlib";
import { ReportBuilder } from "#lib/keys/report.ts";
import { UserError } from "#lib/model/errors.ts";
import { formatNumber } from "#lib/model/format.ts";
import type { BigLimits, KeyReport, KeySource, SeenKey } from "#lib/model/keys.ts";
import { type DumpFacts, RdbParser } from "#lib/rdb/parser.ts";

const GZIP_FIRST_BYTE = 0x1f;

/** Small enough to stay in the processor's cache from the parser to the checksum. */
const PIECE_BYTES = 256 * 1024;

const notesOn = ({ version, hasChecksum, isAofBase, isNewerThanKnown }: DumpFacts) =>
  [
    "Memory is estimated from the dump, as a server with default settings would hold the keys after loading it.",
    !hasChecksum && "The dump has no checksum, so damage inside a value would go unnoticed.",
    isAofBase && "This is the start of an append-only file: the writes made after it are not counted.",
    isNewerThanKnown && `Format version ${version} is newer than Poolglass knows, though every record could be read.`,
  ].filter((note) => note !== false);

/** Makes a report of an RDB file, plain or gzipped, that arrives in pieces. */
export class DumpReader {
  received = 0;
  readonly #name: string;
  readonly #builder: ReportBuilder;
  readonly #parser: RdbParser;
  #gzip: { stream: Gunzip; ended: Promise<void> } | null = null;

  /** With `onKey`, keys go there and not into the report. */
  constructor(name: string, limits: BigLimits, onKey?: (key: SeenKey) => void) {
    const builder = new ReportBuilder(limits);
    this.#name = name;
    this.#builder = builder;
    this.#parser = new RdbParser(onKey ?? ((key) => builder.add(key)));
  }

  /** Once it resolves, `chunk` may be reused. */
  async write(chunk: Uint8Array): Promise<void> {
    if (this.received === 0 && chunk[0] === GZIP_FIRST_BYTE) this.#startGunzip();
    this.received += chunk.length;
    if (!this.#gzip) return this.#parse(chunk);
    const { stream } = this.#gzip;
    // A failed stream never calls back, but it does close.
    const { promise, resolve } = Promise.withResolvers<unknown>();
    stream.once("close", resolve).write(chunk, resolve);
    await promise;
    stream.off("close", resolve);
    if (stream.destroyed) await this.#gzip.ended;
  }

  async end(): Promise<KeyReport> {
    this.#gzip?.stream.end();
    await this.#gzip?.ended;
    const facts = this.#parser.end();
    const source: KeySource = {
      kind: "dump",
      name: this.#name,
      product: facts.product,
      at: facts.createdAt ?? Date.now(),
      lazyfree: { del: null, expire: null },
      showsEverySize: true,
      notes: notesOn(facts),
    };
    return this.#builder.report(source, true);
  }

  #parse(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) this.#parser.write(chunk.subarray(at, at + PIECE_BYTES));
  }

  #startGunzip(): void {
    const stream = createGunzip({ chunkSize: PIECE_BYTES });
    stream.on("data", (chunk) => {
      try {
        this.#parse(chunk);
      } catch (error) {
        stream.destroy(error as Error);
      }
    });
    const ended = finished(stream).catch((error: NodeJS.ErrnoException) => {
      if (!error.code?.startsWith("Z_")) throw error;
      const cause = error.code === "Z_BUF_ERROR" ? "truncated at" : `corrupt (${error.message}) after`;
      throw new UserError("invalid_input", `The gzip file is ${cause} byte ${formatNumber(stream.bytesWritten)}.`);
    });
    ended.catch(() => {});
    this.#gzip = { stream, ended };
  }
}
