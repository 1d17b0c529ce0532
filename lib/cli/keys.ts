import { existsSync } from "node:fs";
import type { CsvTable } from "#lib/keys/csv.ts";
import { keyFindings } from "#lib/keys/harm.ts";
import { KeyLines } from "./key-lines.ts";
import { reportOnFile } from "./keys-file.ts";
import { keyReportText } from "./keys-text.ts";
import type { ReportOptions } from "./options.ts";
import { report as print } from "./report.ts";

type Options = ReportOptions &
  Partial<Record<"fullSpeed" | "exact" | "allowTouch" | "each", true>> &
  Record<"bigString" | "bigCollection" | "bigKey" | "linkMbits", number> & { csv?: CsvTable };

/** A path that is not there is still a path, and never a host name to look up. */
const isFile = (source: string) => source === "-" || existsSync(source) || /^[^:@]*(\/|\.(rdb|aof|gz)$)/i.test(source);

async function gather(source: string, options: Options, lines: KeyLines | null) {
  const limits = { stringBytes: options.bigString, elements: options.bigCollection, anyBytes: options.bigKey };
  if (isFile(source)) return { report: await reportOnFile(source, limits, lines), slowCommands: [] };
  const { fullSpeed = false, exact = lines !== null, allowTouch = false } = options;
  // Loading the Redis client would add a tenth to the time that a large file takes.
  const { reportOnServer } = await import("./keys-server.ts");
  return reportOnServer(source, { limits, fullSpeed, exact, allowTouch }, lines);
}

export async function keys(source: string, options: Options): Promise<void> {
  // A reader such as `head` has seen enough.
  process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => process.exit(code === "EPIPE" ? 0 : 2));
  const lines = options.each ? new KeyLines() : null;
  const { report, slowCommands } = await gather(source, options, lines);
  const findings = keyFindings(report, { linkMbits: options.linkMbits, slowCommands });

  const { csv } = options;
  const toText = csv
    ? await import("#lib/keys/csv.ts").then(
        ({ reportToCsv }) =>
          () =>
            reportToCsv(report, csv).trimEnd(),
      )
    : () => keyReportText(report, findings);
  if (lines) await lines.flush();
  else print({ ...report, findings }, toText, options);

  if (report.isComplete) return;
  console.error("The scan was cancelled, so it covers only part of the keys.");
  process.exitCode = 2;
}
