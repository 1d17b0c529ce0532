import { randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { postJson } from "#lib/alerts/post.ts";
import type { AlertMessage } from "#lib/model/alert.ts";
import { SECOND } from "#lib/model/time.ts";

export const newSigningSecret = () => `whsec_${randomBytes(32).toString("base64")}`;

/** As Standard Webhooks has it. `deliveryId` stays the same across retries, so that a receiver can drop repeats. */
export function sendToWebhook(
  { url, signingSecret = "" }: { url: string; signingSecret?: string },
  message: AlertMessage,
  deliveryId: string,
): Promise<void> {
  const happenedAt = new Date(message.endedAt ?? message.startedAt);
  const body = JSON.stringify({ type: `alert.${message.status}`, timestamp: happenedAt.toISOString(), data: message });
  const now = new Date();
  return postJson(url, body, {
    "webhook-id": deliveryId,
    "webhook-timestamp": String(Math.floor(now.getTime() / SECOND)),
    "webhook-signature": new Webhook(signingSecret).sign(deliveryId, now, body),
  });
}
