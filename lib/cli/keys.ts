import { existsSync, statSync } from "node:fs";
import type { CsvTable } from "#lib/keys/csv.ts";
import { keyFindings } from "#lib/keys/harm.ts";
import type { ConnectionFlags } from "./connection-options.ts";
import { KeyLines } from "./key-lines.ts";
import { reportOnFile } from "./keys-file.ts";
import { keyReportText } from "./keys-text.ts";
import type { ReportOptions } from "./options.ts";
import { findingText, paragraphs, report as print } from "./report.ts";

type Options = ReportOptions &
  ConnectionFlags &
  Partial<Record<"fullSpeed" | "exact" | "allowTouch" | "onPrimary" | "each", true>> &
  Record<"bigString" | "bigCollection" | "bigKey" | "linkMbits", number> & { csv?: CsvTable };

/** A path that is not there is still a path, and never a host name to look up. */
function isFile(source: string): boolean {
  if (existsSync(source)) return !statSync(source).isSocket() || source === "/dev/stdin";
  return source === "-" || (!/-cli\s/.test(source) && /^[^:@]*(\/|\.(rdb|aof|gz)$)/i.test(source));
}

async function gather(source: string, options: Options, lines: KeyLines | null) {
  const limits = { stringBytes: options.bigString, elements: options.bigCollection, anyBytes: options.bigKey };
  const { linkMbits } = options;
  if (isFile(source)) {
    const report = await reportOnFile(source, limits, lines);
    const findings = keyFindings(report, { linkMbits, slowCommands: [] });
    return { report: { ...report, findings }, skew: [], problem: undefined };
  }
  const { fullSpeed = false, exact = lines !== null, allowTouch = false, onPrimary = false } = options;
  // Loading the Redis client would add a tenth to the time that a large file takes.
  const { reportOnServer } = await import("./keys-server.ts");
  return reportOnServer(source, options, {
    options: { limits, fullSpeed, exact, allowTouch, onPrimary },
    linkMbits,
    lines,
  });
}

export async function keys(source: string, options: Options): Promise<void> {
  // A reader such as `head` has seen enough.
  process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => process.exit(code === "EPIPE" ? 0 : 2));
  const lines = options.each ? new KeyLines() : null;
  const { report, skew, problem } = await gather(source, options, lines);

  const { csv } = options;
  const toText = csv
    ? await import("#lib/keys/csv.ts").then(
        ({ reportToCsv }) =>
          () =>
            reportToCsv(report, csv).trimEnd(),
      )
    : () => paragraphs(keyReportText(report, report.findings), ...skew.map(findingText));
  if (lines) await lines.flush();
  else print({ ...report, findings: [...skew, ...report.findings] }, toText, options);

  if (report.isComplete) return;
  console.error(
    problem
      ? `The scan covers only part of the cluster. ${problem}`
      : "The scan was cancelled, so it covers only part of the keys.",
  );
  process.exitCode = 2;
}
