import type { Alert } from "#lib/model/alert.ts";
import { fingerprintOf, hasCulprit, type SeenFinding, severityRank } from "#lib/model/finding.ts";
import type { NodeRef, NodeStatus, ServerStatus } from "#lib/model/server.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { newId } from "#lib/store/ids.ts";

/** A finding waits this long to be announced. One without a culprit waits longer, for the next client list. */
const HOLD_MS = { named: SECOND, unnamed: 6 * SECOND };

function problemsOf({ state, findings }: NodeStatus, now: number): SeenFinding[] {
  if (!("since" in state)) return findings.filter(({ severity }) => severity !== "info");
  const fix = "Check the server and the way to it. Poolglass keeps trying.";
  return [
    {
      rule: "unreachable",
      severity: "critical",
      summary: state.message,
      evidence: [],
      fix,
      magnitude: 0,
      firstSeen: state.since,
      lastSeen: now,
    },
  ];
}

/** One culprit is one alert, however many nodes it troubles. Any other problem is a node's own, or a dead replica would hide a dead primary. */
const keyOf = ({ serverId, nodeId, finding }: Pick<Alert, "serverId" | "nodeId" | "finding">) =>
  `${hasCulprit(finding) ? serverId : nodeId} ${fingerprintOf(finding)}`;

/** A finding that is missing because nothing can be seen has not passed. */
const isBlindTo = ({ state, checks }: NodeStatus, rule: string) =>
  state.kind !== "up" || checks.some((check) => check.rule === rule && check.outcome === "unknown");

export type AlertChanges = Record<"opened" | "worsened" | "resolved" | "dropped", Alert[]>;

/** Turns each second's statuses into the moments at which problems begin, worsen and end. */
export class AlertTracker {
  readonly #open: Map<string, Alert>;
  /** Until when each may only have gone unseen. */
  readonly #doubtedAt = new WeakMap<Alert, number>();

  constructor(stored: Alert[], now: number) {
    this.#open = new Map(stored.map((alert) => [keyOf(alert), alert]));
    // Some rules need a minute of evidence before they say again what they said.
    for (const alert of stored) this.#doubtedAt.set(alert, now + MINUTE);
  }

  get open(): Alert[] {
    return [...this.#open.values()];
  }

  see(servers: ServerStatus[], now: number, resolveAfterMs: number): AlertChanges {
    const changes: AlertChanges = { opened: [], worsened: [], resolved: [], dropped: [] };
    for (const server of servers) {
      for (const node of server.nodes) {
        for (const finding of problemsOf(node, now)) this.#seeProblem(server, node, finding, now, changes);
      }
    }
    const byId = new Map(servers.map((server) => [server.id, server]));
    for (const [key, alert] of this.#open) {
      const { serverId, nodeId, finding } = alert;
      const node = byId.get(serverId)?.nodes.find(({ id }) => id === nodeId);
      if (node && isBlindTo(node, finding.rule)) this.#doubtedAt.set(alert, now);
      // Muting or removing says nothing of whether it has passed.
      const isDropped = !node || node.muted.some((muted) => fingerprintOf(muted) === fingerprintOf(finding));
      if (!isDropped && now - Math.max(alert.lastSeen, this.#doubtedAt.get(alert) ?? 0) < resolveAfterMs) continue;
      this.#open.delete(key);
      changes[isDropped ? "dropped" : "resolved"].push(alert);
    }
    return changes;
  }

  #seeProblem(
    { id: serverId, name, kind }: ServerStatus,
    { id: nodeId, address }: NodeRef,
    finding: SeenFinding,
    now: number,
    changes: AlertChanges,
  ): void {
    const key = keyOf({ serverId, nodeId, finding });
    const known = this.#open.get(key);
    if (known) {
      Object.assign(known, { lastSeen: now, nodeId });
      this.#doubtedAt.delete(known);
      if (severityRank(finding.severity) <= severityRank(known.finding.severity)) return;
      known.finding = finding;
      changes.worsened.push(known);
    } else if (now - finding.firstSeen >= HOLD_MS[hasCulprit(finding) ? "named" : "unnamed"]) {
      const alert = {
        id: newId(),
        serverId,
        serverName: name,
        nodeId,
        ...(kind !== "single" && { node: address }),
        finding,
        startedAt: finding.firstSeen,
        lastSeen: now,
        incidentId: null,
        channelIds: [],
      };
      this.#open.set(key, alert);
      changes.opened.push(alert);
    }
  }
}
