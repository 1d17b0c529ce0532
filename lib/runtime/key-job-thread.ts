import { type MessagePort, parentPort } from "node:worker_threads";
import type { BigLimits, ScanOptions } from "#lib/model/keys.ts";
import { ScanUse } from "#lib/redis/scan-use.ts";
import { DumpReader } from "#lib/scan/dump-reader.ts";
import { Scan } from "#lib/scan/scan.ts";
import type { ScanSource } from "#lib/scan/source.ts";
import { connect } from "./rpc.ts";

// Each scan and each dump has a thread of its own, whose memory goes when it ends.

let scan: Scan;
let scanning: Promise<void>;
let dump: DumpReader;

const job = {
  /** Resolves once the server has agreed. */
  startScan(source: ScanSource, options: ScanOptions, useMemory?: SharedArrayBuffer): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    scan = new Scan(source.target, options, { source, use: new ScanUse(useMemory), onStart: resolve });
    scanning = scan.run();
    return Promise.race([promise, scanning]);
  },
  scanEnded: () => scanning,
  scanProgress: () => scan.progress,
  scanReport: () => scan.report(),
  cancelScan: () => scan.cancel(),

  startDump(name: string, limits: BigLimits) {
    dump = new DumpReader(name, limits);
  },
  writeDump: (chunk: Uint8Array) => dump.write(chunk),
  endDump: () => dump.end(),
};

export type KeyJob = typeof job;

connect(parentPort as MessagePort, job);
