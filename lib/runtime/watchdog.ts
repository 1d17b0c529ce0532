import { setTimeout as sleep } from "node:timers/promises";
import { REPEAT_MS } from "#lib/alerts/channels/alertmanager.ts";
import type { Notifier } from "#lib/alerts/notifier.ts";
import { AlertTracker } from "#lib/alerts/tracker.ts";
import { type EpisodeStep, Episodes } from "#lib/incidents/episodes.ts";
import { maskNamedKey } from "#lib/incidents/mask.ts";
import type { Alert, AlertMessage } from "#lib/model/alert.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { refTo } from "#lib/model/topology.ts";
import { listOpenAlerts, saveAlerts } from "#lib/store/alerts.ts";
import type { Database } from "#lib/store/database.ts";
import { closeIncident, closeIncidentsExcept, listOpenIncidents } from "#lib/store/incidents.ts";
import { readSettings } from "#lib/store/settings.ts";
import { log } from "./log.ts";
import type { Servers } from "./servers.ts";
import type { Threads } from "./threads.ts";

const TICK_MS = 500;

type Wiring = { db: Database; threads: Threads; servers: Servers; notifier: Notifier; baseUrl: string };

function messageOf(alert: Alert, status: "firing" | "resolved", baseUrl: string): AlertMessage {
  const { id, serverId, serverName, nodeId, node, incidentId, startedAt, lastSeen } = alert;
  // A message leaves the building, as a share link does.
  const { rule, severity, summary, fix, host, group, key } = maskNamedKey(alert.finding);
  const path = incidentId
    ? `/incidents/${incidentId}`
    : `/servers/${node ? refTo(serverId, nodeId) : serverId}?from=${startedAt - 5 * MINUTE}&to=${startedAt + 10 * MINUTE}`;
  const endedAt = status === "resolved" ? Math.max(lastSeen, startedAt + 1) : null;
  return {
    id,
    status,
    rule,
    severity,
    summary,
    fix,
    server: { id: serverId, name: serverName },
    ...(node && { node }),
    culprit: host ?? key ?? group ?? null,
    url: baseUrl + path,
    startedAt,
    endedAt,
  };
}

/** Follows every server's findings, opens and closes automatic incidents, and raises alerts. */
export async function startWatchdog({ db, threads, servers, notifier, baseUrl }: Wiring) {
  const stored = await listOpenAlerts(db);
  await closeIncidentsExcept(
    db,
    stored.flatMap(({ incidentId }) => incidentId ?? []),
  );
  const [tracker, episodes] = [
    new AlertTracker(stored, Date.now()),
    new Episodes(await listOpenIncidents(db), stored, Date.now()),
  ];
  const stopping = new AbortController();
  let repeatedAt = 0;
  let lastProblem = "";

  /** Storage may fail for long, and must hold up no alert. */
  function report({ message }: Error): void {
    if (message !== lastProblem)
      log.error({ cause: message.trim().split("\n").at(-1) }, "Could not record an alert or incident.");
    lastProblem = message;
  }

  async function apply({ id, draft, isOver }: EpisodeStep): Promise<void> {
    if (draft) {
      await threads.collector.flush(draft.nodeId);
      episodes.markStored(await threads.writer.freezeIncident(draft));
    }
    if (isOver) await closeIncident(db, id);
  }

  async function tick(): Promise<void> {
    const fleet = await servers.troubled(tracker.open.map(({ serverId }) => serverId));
    const [settings, now] = [await readSettings(db), Date.now()];
    const { opened, worsened, resolved, dropped } = tracker.see(
      fleet.servers,
      now,
      settings.resolveAfterSeconds * SECOND,
    );
    if (settings.autoIncidents) for (const alert of opened) alert.incidentId = episodes.join(alert, now);
    episodes.stopRecordingExcept(fleet.serverIds);
    const freezing = Promise.all(
      episodes
        .advance(tracker.open, now, settings.incidentQuietSeconds * SECOND)
        .map((step) => apply(step).catch(report)),
    );
    // The link should open by the time it arrives, but a slow disk gets only a moment.
    if (opened.length > 0) await Promise.race([freezing, sleep(SECOND)]);

    const announced: Alert[] = [];
    for (const alert of tracker.open) {
      const isNews = opened.includes(alert) || worsened.includes(alert);
      // A channel that was added since has yet to hear of it.
      const untold = notifier.audienceOf(alert).filter((id) => !alert.channelIds.includes(id));
      if (!isNews && untold.length === 0) continue;
      alert.channelIds = [...alert.channelIds, ...untold];
      announced.push(alert);
      await notifier.enqueue(isNews ? alert.channelIds : untold, messageOf(alert, "firing", baseUrl));
    }
    for (const alert of resolved) await notifier.enqueue(alert.channelIds, messageOf(alert, "resolved", baseUrl));
    for (const alert of dropped) {
      const reason = fleet.servers.some(({ nodes }) => nodes.some(({ id }) => id === alert.nodeId))
        ? "muted"
        : "removed";
      await notifier.enqueue(alert.channelIds, { ...messageOf(alert, "resolved", baseUrl), reason });
    }
    const ended = [...resolved, ...dropped];
    if (announced.length + ended.length > 0) await saveAlerts(db, announced, ended).catch(report);

    if (now - repeatedAt < REPEAT_MS) return;
    repeatedAt = now;
    for (const alert of tracker.open) notifier.repeat(alert.channelIds, messageOf(alert, "firing", baseUrl));
  }

  async function run(): Promise<void> {
    while (await sleep(TICK_MS, true, { signal: stopping.signal }).catch(() => false)) await tick().catch(report);
  }
  const running = run();

  return {
    async stop(): Promise<void> {
      stopping.abort();
      await running;
      await saveAlerts(db, tracker.open, []).catch(report);
    },
  };
}
