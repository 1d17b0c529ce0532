import { fingerprintOf, hasCulprit, type SeenFinding, worstFirst } from "#lib/model/finding.ts";
import { eventOnNode, type NodeEvent } from "#lib/model/sample.ts";
import type { TimeRange } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { readFindings } from "#lib/store/findings.ts";
import { readEvents } from "#lib/store/history.ts";
import type { StoredNode } from "#lib/store/servers.ts";

const MOST_FINDINGS = 20;
const MOST_EVENTS = 200;
const TELLING_EVENTS = new Set<NodeEvent["kind"]>(["outage", "recovery", "restart", "failover"]);

/** One storm is one incident on any number of nodes, so it tells what the others went through that its own did not. */
export async function troubleOn(db: Database, nodes: StoredNode[], range: TimeRange, known: SeenFinding[]) {
  const findings: SeenFinding[] = [];
  const events: NodeEvent[] = [];
  for (const { id, address } of nodes) {
    for (const finding of await readFindings(db, id, range))
      if (finding.severity !== "info") findings.push({ ...finding, summary: `On ${address}: ${finding.summary}` });
    for (const event of await readEvents(db, id, range))
      if (TELLING_EVENTS.has(event.kind)) events.push(eventOnNode(event, address));
  }
  const told = new Set(known.filter(hasCulprit).map(fingerprintOf));
  // One culprit is told once, at its worst. Any other problem is a node's own.
  const isNews = (finding: SeenFinding) =>
    !hasCulprit(finding) || (!told.has(fingerprintOf(finding)) && told.add(fingerprintOf(finding)));
  return {
    findings: findings.sort(worstFirst).filter(isNews).slice(0, MOST_FINDINGS),
    events: events.sort((a, b) => b.at - a.at).slice(0, MOST_EVENTS),
  };
}
