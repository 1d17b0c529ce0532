import { UserError } from "#lib/model/errors.ts";
import { formatCount } from "#lib/model/format.ts";
import type { ScanOptions, SeenKey } from "#lib/model/keys.ts";
import { parseTarget } from "#lib/redis/target.ts";
import { Scan } from "#lib/scan/scan.ts";
import type { KeyLines } from "./key-lines.ts";
import { showProgress } from "./progress-bar.ts";

export async function reportOnServer(url: string, options: ScanOptions, lines: KeyLines | null) {
  async function onPage(keys: SeenKey[]) {
    for (const key of keys) lines?.add(key);
    await lines?.flush();
  }
  const scan = new Scan(parseTarget(url), options, lines ? { onPage } : {});
  // The first Ctrl-C gives the report so far.
  process.once("SIGINT", () => scan.cancel());
  using _bar = showProgress(
    () => scan.progress,
    (done) => formatCount(done, "key"),
  );
  await scan.run();
  const report = scan.report();
  if (!report) throw new UserError("cannot_connect", "The scan was cancelled before the server answered.");
  return { report, slowCommands: scan.slowCommands };
}
