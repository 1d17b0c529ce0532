import { titleOf } from "#lib/findings/account.ts";
import type { Alert } from "#lib/model/alert.ts";
import { fingerprintOf } from "#lib/model/finding.ts";
import { clamp } from "#lib/model/math.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { newId } from "#lib/store/ids.ts";
import type { OpenIncident } from "#lib/store/incidents.ts";
import type { IncidentDraft } from "./freeze.ts";

/** Together they fit a chart at a point a second. */
const BEFORE_MS = 5 * MINUTE;
const LONGEST_MS = 25 * MINUTE;

const REFRESH_MS = { least: 5 * SECOND, most: MINUTE };

/** These come and go within minutes. Other faults last for days, and must not swallow a later storm. */
const ACUTE_RULES = new Set([
  "connection-churn",
  "rejected-connections",
  "near-maxclients",
  "slow-command",
  "output-buffer",
  "query-buffer",
  "unreachable",
]);

/** What an incident is about. Its first storm decides, so that a link already sent keeps its meaning. */
type Subject = { title: string; signature: string; isAcute: boolean };

/** An automatic incident that is still open. */
type Episode = Pick<Alert, "serverId" | "serverName" | "nodeId"> & {
  id: string;
  subject: Subject;
  alerts: Alert[];
  startedAt: number;
  activeAt: number;
  frozenAt: number;
  isStored: boolean;
  isRecording: boolean;
};

const subjectOf = ({ serverId, serverName, finding }: Alert): Subject => ({
  title: titleOf(finding, `on ${serverName}`),
  signature: `${serverId} ${fingerprintOf(finding)}`,
  isAcute: ACUTE_RULES.has(finding.rule),
});

/** What an open incident needs now: its evidence frozen again, closing, or both. */
export type EpisodeStep = { id: string; draft: IncidentDraft | null; isOver: boolean };

/** Gathers a server's alerts into one incident for each storm. */
export class Episodes {
  readonly #episodes = new Set<Episode>();

  /** Takes up an earlier run's open incidents where their alerts are still firing. */
  constructor(incidents: OpenIncident[], stored: Alert[], now: number) {
    for (const { id, title, signature, from, to } of incidents) {
      const alerts = stored.filter(({ incidentId }) => incidentId === id);
      if (!alerts[0] || !signature) continue;
      const state = {
        startedAt: from + BEFORE_MS,
        activeAt: to,
        frozenAt: 0,
        isStored: true,
        isRecording: now - to < BEFORE_MS,
      };
      this.#episodes.add({ ...alerts[0], id, subject: { title, signature, isAcute: true }, alerts, ...state });
    }
  }

  /** Returns the id of the incident that the alert belongs to. */
  join(alert: Alert, now: number): string {
    const subject = subjectOf(alert);
    const episode = this.#episodes
      .values()
      .find(({ isRecording, serverId }) => isRecording && serverId === alert.serverId) ?? {
      ...alert,
      id: newId(),
      subject,
      alerts: [],
      startedAt: Math.max(alert.startedAt, now - MINUTE),
      isStored: false,
      isRecording: true,
    };
    const isLeading = subject.isAcute && !episode.subject.isAcute;
    // Frozen again at once, so that the alert's link shows its finding.
    const changes = {
      alerts: [...episode.alerts, alert],
      activeAt: now,
      frozenAt: 0,
      ...(isLeading && { subject, nodeId: alert.nodeId }),
    };
    this.#episodes.add(Object.assign(episode, changes));
    return episode.id;
  }

  markStored(id: string): void {
    for (const episode of this.#episodes) episode.isStored ||= episode.id === id;
  }

  /** Removing a server deletes its history, so its incident keeps what it has. */
  stopRecordingExcept(serverIds: Set<string>): void {
    for (const episode of this.#episodes) episode.isRecording &&= serverIds.has(episode.serverId);
  }

  /** `quietMs` without trouble ends the recording, and so is how much is kept of the time after. */
  advance(open: Alert[], now: number, quietMs: number): EpisodeStep[] {
    return [...this.#episodes].flatMap((episode) => {
      const { id, alerts, startedAt, frozenAt, isRecording } = episode;
      for (const { finding, lastSeen } of alerts)
        if (ACUTE_RULES.has(finding.rule)) episode.activeAt = Math.max(episode.activeAt, lastSeen);
      episode.isRecording &&= now - episode.activeAt < quietMs && now - startedAt < LONGEST_MS;
      const isOver = !episode.isRecording && !alerts.some((alert) => open.includes(alert));
      if (isOver) this.#episodes.delete(episode);

      const isStale = now - frozenAt >= clamp((now - startedAt) / 4, REFRESH_MS.least, REFRESH_MS.most);
      const isDue = isRecording && (isStale || !episode.isRecording);
      if (isDue) episode.frozenAt = now;
      return isDue || isOver ? { id, draft: isDue ? draftOf(episode, now) : null, isOver } : [];
    });
  }
}

const draftOf = ({ id, nodeId, serverName, subject, startedAt, isStored }: Episode, now: number): IncidentDraft => ({
  nodeId,
  serverName,
  title: subject.title,
  from: startedAt - BEFORE_MS,
  to: now,
  automatic: { id, isNew: !isStored, signature: subject.signature },
});
