import { postJson } from "#lib/alerts/post.ts";
import type { AlertMessage } from "#lib/model/alert.ts";
import { MINUTE } from "#lib/model/time.ts";

/** Alertmanager wants an alert again and again while it lasts, and ends one that stops coming. */
export const REPEAT_MS = MINUTE;

export function sendToAlertmanager({ url }: { url: string }, message: AlertMessage): Promise<void> {
  const { rule, severity, server, node, culprit, summary, fix, startedAt, endedAt, status } = message;
  const alert = {
    // Labels identify an alert, so of them only the severity may change while it lasts.
    labels: {
      alertname: rule,
      severity,
      server: server.name,
      job: "poolglass",
      alert_id: message.id,
      ...(node && { node }),
      ...(culprit && { culprit }),
    },
    annotations: { summary, description: fix },
    startsAt: new Date(startedAt).toISOString(),
    endsAt: new Date(endedAt ?? Date.now() + (status === "test" ? 1 : 4) * REPEAT_MS).toISOString(),
    generatorURL: message.url,
  };
  // One that has worsened is another alert to Alertmanager, so the warning that it was is ended.
  const asWarning = {
    ...alert,
    labels: { ...alert.labels, severity: "warning" },
    endsAt: new Date(startedAt + 1).toISOString(),
  };
  const endpoint = new URL(url);
  endpoint.pathname = endpoint.pathname.replace(/(\/api\/v2\/alerts)?\/?$/, "/api/v2/alerts");
  return postJson(endpoint, JSON.stringify(severity === "critical" ? [alert, asWarning] : [alert]));
}
