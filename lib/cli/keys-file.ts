import { open } from "node:fs/promises";
import { basename } from "node:path";
import { progressOf } from "#lib/keys/progress.ts";
import { UserError } from "#lib/model/errors.ts";
import { formatBytes } from "#lib/model/format.ts";
import type { BigLimits, KeyReport } from "#lib/model/keys.ts";
import { escapeControls } from "#lib/model/printable.ts";
import { DumpReader } from "#lib/scan/dump-reader.ts";
import type { KeyLines } from "./key-lines.ts";
import { showProgress } from "./progress-bar.ts";

const CHUNK_BYTES = 2 * 1024 ** 2;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EACCES: "permission is denied",
  EISDIR: "it is a directory",
};

/** Two buffers take turns, one filling while the other is used: a stream would leave garbage as large as the file. */
async function* chunksOf(path: string, onSize: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  try {
    await using file = await open(path);
    onSize((await file.stat()).size);
    let spare = new Uint8Array(CHUNK_BYTES);
    let { buffer, bytesRead } = await file.read(new Uint8Array(CHUNK_BYTES));
    while (bytesRead > 0) {
      const next = file.read(spare);
      yield buffer.subarray(0, bytesRead);
      spare = buffer;
      ({ buffer, bytesRead } = await next);
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new UserError("invalid_input", escapeControls(`Cannot read ${path}: ${CAUSES[code] ?? message}.`));
  }
}

export async function reportOnFile(path: string, limits: BigLimits, lines: KeyLines | null): Promise<KeyReport> {
  const isInput = path === "-";
  const reader = new DumpReader(isInput ? "standard input" : escapeControls(basename(path)), limits, lines?.add);
  const startedAt = performance.now();
  let size: number | null = null;
  using _bar = showProgress(() => progressOf(reader.received, size, startedAt), formatBytes);
  for await (const chunk of isInput ? process.stdin : chunksOf(path, (bytes) => (size = bytes || null))) {
    await reader.write(chunk);
    await lines?.flush();
  }
  return await reader.end();
}
