import * as z from "zod";
import type { Finding } from "./finding.ts";

/** One problem on one server, from when it is announced until it has passed. */
export type Alert = {
  id: string;
  serverId: string;
  serverName: string;
  /** Where it was last seen. */
  nodeId: number;
  /** The address at which it began, on a server of several nodes. */
  node?: string;
  /** As it read when last announced. */
  finding: Finding;
  startedAt: number;
  lastSeen: number;
  incidentId: string | null;
  /** The channels that were told, and so must be told when it passes. */
  channelIds: string[];
};

/** What a channel is told. It is also the body of a webhook's `data`. */
export type AlertMessage = Pick<Finding, "rule" | "severity" | "summary" | "fix"> & {
  /** The same for an alert's firing and resolved messages. */
  id: string;
  status: "firing" | "resolved" | "test";
  /** Why an alert was resolved that may not have passed. */
  reason?: "muted" | "removed";
  server: { id: string; name: string };
  /** Its address, on a server of several nodes. */
  node?: string;
  /** A host, a group of hosts or a key. */
  culprit: string | null;
  url: string;
  startedAt: number;
  endedAt: number | null;
};

const url = (protocol: RegExp, example: string) =>
  z.url({ protocol, error: `must be an address such as ${example}` }).max(2000);
const httpUrl = (example: string) => url(/^https?$/, example);
const email = z.email({ pattern: z.regexes.html5Email, error: "must be an email address" });

export const destinationSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("slack"), url: httpUrl("https://hooks.slack.com/services/…") }),
  z.object({ kind: z.literal("webhook"), url: httpUrl("https://example.com/hooks/poolglass") }),
  z.object({ kind: z.literal("alertmanager"), url: httpUrl("http://alertmanager:9093") }),
  z.object({
    kind: z.literal("email"),
    url: url(/^smtps?$/, "smtp://user:password@mail.example.com:587"),
    from: email,
    to: z.array(email).min(1).max(50),
  }),
]);

/** It holds credentials, so it is stored encrypted and never leaves the process. */
export type Destination = z.infer<typeof destinationSchema> & { signingSecret?: string };

export const routingSchema = z.object({
  name: z.string().trim().min(1, "must not be empty").max(100),
  leastSeverity: z.enum(["warning", "critical"]).default("warning"),
  /** Null is every server, present and future. */
  serverIds: z.array(z.string()).min(1).max(1000).nullable().default(null),
});

/** `where` says enough of the destination to recognise it. */
export type Channel = z.infer<typeof routingSchema> & { id: string; kind: Destination["kind"]; where: string };

export type Delivery = {
  id: string;
  channelId: string;
  message: AlertMessage;
  state: "pending" | "sent" | "failed";
  createdAt: number;
  attempts: number;
  /** Why the last attempt failed. */
  error: string | null;
};
