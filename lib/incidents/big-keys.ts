import { datedFindings } from "#lib/keys/harm.ts";
import { fingerprintOf, type SeenFinding, worstFirst } from "#lib/model/finding.ts";
import { DAY, type TimeRange } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { findScan, slowCommandsOnKeys } from "#lib/store/key-reports.ts";
import { readKeySettings } from "#lib/store/key-settings.ts";

/** People scan after a spike, so what a scan found up to a day later belongs to the incident too. */
export async function withBigKeys(db: Database, nodeId: number, { to }: TimeRange, findings: SeenFinding[]) {
  const scan = await findScan(db, nodeId, { from: to, to: to + DAY });
  if (!scan) return findings;
  const { at } = scan.source;
  const { linkMbits } = await readKeySettings(db, nodeId);
  const known = new Set(findings.map(fingerprintOf));
  const added = datedFindings(scan, { linkMbits, slowCommands: await slowCommandsOnKeys(db, nodeId, to) }, to)
    .filter((finding) => !known.has(fingerprintOf(finding)))
    .map((finding) => ({ ...finding, firstSeen: at, lastSeen: at }));
  return [...findings, ...added].sort(worstFirst);
}
