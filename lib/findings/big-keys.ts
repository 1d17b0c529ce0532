import { describeLimits } from "#lib/keys/big.ts";
import { BIG_KEY_RULE, datedFindings } from "#lib/keys/harm.ts";
import { formatDuration } from "#lib/model/format.ts";
import { SECOND } from "#lib/model/time.ts";
import { fine, type Rule, unknown } from "./rule.ts";

export const bigKeys: Rule = {
  name: BIG_KEY_RULE,
  check({ keys, samples, slowCommands }) {
    if (!keys?.scan) return unknown("No key scan has run in the last week.");
    const { scan, linkMbits } = keys;
    const now = samples.at(-1)?.at ?? scan.source.at;
    const findings = datedFindings(scan, { linkMbits, slowCommands: slowCommands ?? [] }, now);
    if (findings.length > 0) return findings;
    const when = `${formatDuration(Math.max(0, Math.round((now - scan.source.at) / SECOND)))} ago`;
    if (!scan.source.showsEverySize)
      return unknown(`A scan ${when} saw no big key, but the server hid some sizes from it.`);
    if (scan.big.keys > 0)
      return fine(`The big keys that a scan found ${when} have gone or shrunk. Scan again for new ones.`);
    return fine(`No big key: a scan ${when} did not find ${describeLimits(scan.limits)}.`);
  },
};
