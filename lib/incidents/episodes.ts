import { titleOf } from "#lib/findings/account.ts";
import type { Alert } from "#lib/model/alert.ts";
import { fingerprintOf, worstFirst } from "#lib/model/finding.ts";
import { clamp } from "#lib/model/math.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { newId } from "#lib/store/ids.ts";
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

/** An automatic incident that is still open. */
type Episode = {
  id: string;
  /** Worst first. */
  alerts: Alert[];
  startedAt: number;
  activeAt: number;
  frozenAt: number;
  isStored: boolean;
  isRecording: boolean;
};

/** What an open incident needs now: its evidence frozen again, closing, or both. */
export type EpisodeStep = { id: string; draft: IncidentDraft | null; isOver: boolean };

/** Gathers a server's alerts into one incident for each storm. */
export class Episodes {
  readonly #episodes = new Set<Episode>();

  /** `stored` are the open alerts of an earlier run. */
  constructor(stored: Alert[], now: number) {
    for (const [id, alerts] of Map.groupBy(stored, ({ incidentId }) => incidentId)) {
      const startedAt = Math.min(...alerts.map((alert) => alert.startedAt));
      if (id)
        this.#episodes.add({
          id,
          alerts,
          startedAt,
          activeAt: now,
          frozenAt: 0,
          isStored: true,
          isRecording: now - startedAt < LONGEST_MS,
        });
    }
  }

  /** Returns the id of the incident that the alert belongs to. */
  join(alert: Alert, now: number): string {
    const current = this.#episodes
      .values()
      .find(({ isRecording, alerts }) => isRecording && alerts[0]?.serverId === alert.serverId);
    const startedAt = Math.max(alert.startedAt, now - MINUTE);
    const episode = current ?? {
      id: newId(),
      alerts: [],
      startedAt,
      activeAt: now,
      frozenAt: 0,
      isStored: false,
      isRecording: true,
    };
    episode.alerts = [...episode.alerts, alert].sort((a, b) => worstFirst(a.finding, b.finding));
    episode.activeAt = now;
    this.#episodes.add(episode);
    return episode.id;
  }

  markStored(id: string): void {
    for (const episode of this.#episodes) episode.isStored ||= episode.id === id;
  }

  /** Removing a server deletes its history, so its incident keeps what it has. */
  stopRecordingExcept(serverIds: Set<string>): void {
    for (const episode of this.#episodes) episode.isRecording &&= serverIds.has(episode.alerts[0]?.serverId ?? "");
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

function draftOf({ id, alerts, startedAt, isStored }: Episode, now: number): IncidentDraft {
  const { serverId, serverName, nodeId, finding } = alerts[0] as Alert;
  return {
    nodeId,
    serverName,
    title: titleOf(finding, `on ${serverName}`),
    from: startedAt - BEFORE_MS,
    to: now,
    automatic: { id, isNew: !isStored, signature: `${serverId} ${fingerprintOf(finding)}` },
  };
}
