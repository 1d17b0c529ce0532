import type { AlertMessage, Destination } from "#lib/model/alert.ts";
import { sendToAlertmanager } from "./channels/alertmanager.ts";
import { sendEmail } from "./channels/email.ts";
import { sendToSlack } from "./channels/slack.ts";
import { sendToWebhook } from "./channels/webhook.ts";

export async function send(destination: Destination, message: AlertMessage, deliveryId: string): Promise<void> {
  switch (destination.kind) {
    case "slack":
      return sendToSlack(destination, message);
    case "webhook":
      return sendToWebhook(destination, message, deliveryId);
    case "alertmanager":
      return sendToAlertmanager(destination, message);
    case "email":
      return sendEmail(destination, message);
  }
}
