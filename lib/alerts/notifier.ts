import { hash } from "node:crypto";
import type { Logger } from "pino";
import type { Alert, AlertMessage, Channel, Destination } from "#lib/model/alert.ts";
import { found, UserError } from "#lib/model/errors.ts";
import { severityRank } from "#lib/model/finding.ts";
import {
  deleteChannel,
  listChannels,
  pendingDeliveries,
  recentDeliveries,
  saveChannel,
  saveDelivery,
} from "#lib/store/alerts.ts";
import type { Database } from "#lib/store/database.ts";
import { newId } from "#lib/store/ids.ts";
import { newSigningSecret } from "./channels/webhook.ts";
import { SendError } from "./post.ts";
import { DeliveryQueue } from "./queue.ts";
import { send } from "./send.ts";

const MAX_CHANNELS = 100;

/** Starts the id of a channel that came from the YAML file. */
const DECLARED = "declared-";

type Routing = Omit<Channel, "id" | "kind" | "where">;

type Cipher = { encrypt(text: string): Promise<string>; decrypt(text: string): Promise<string> };

export type Notifier = Awaited<ReturnType<typeof createNotifier>>;

const wants = ({ serverIds, leastSeverity }: Channel, { serverId, finding }: Alert) =>
  (serverIds?.includes(serverId) ?? true) && severityRank(finding.severity) >= severityRank(leastSeverity);

/** The channels and their queues. They are held in memory too, so that alerts go out while the disk is full. */
export async function createNotifier(db: Database, cipher: Cipher, log: Logger) {
  const open = new Map<
    string,
    { channel: Channel; queue: DeliveryQueue; send(message: AlertMessage, id: string): Promise<void> }
  >();

  function start(channel: Channel, encrypted: string): void {
    async function sendOne(message: AlertMessage, id: string): Promise<void> {
      const json = await cipher.decrypt(encrypted).catch(() => {
        throw new SendError(
          "The channel cannot be decrypted, because the encryption key has changed. Add it again.",
          true,
        );
      });
      await send(JSON.parse(json), message, id);
    }
    const queue = new DeliveryQueue({
      send: ({ message, id }) =>
        sendOne(message, id).catch((error) => {
          log.warn({ channel: channel.name, alertId: message.id, cause: error.message }, "Could not deliver an alert.");
          throw error;
        }),
      save: (delivery) => saveDelivery(db, delivery).catch(() => {}),
    });
    open.set(channel.id, { channel, queue, send: sendOne });
  }

  async function save(id: string, routing: Routing, given: Destination): Promise<Channel> {
    if (open.size >= MAX_CHANNELS && !open.has(id))
      throw new UserError("too_large", `There can be ${MAX_CHANNELS} channels. Leave finer routing to Alertmanager.`);
    const where = given.kind === "email" ? given.to.join(", ") : new URL(given.url).host;
    const channel = { ...routing, id, kind: given.kind, where };
    const destination = await cipher.encrypt(JSON.stringify(given));
    await saveChannel(db, { ...channel, destination });
    start(channel, destination);
    return channel;
  }

  async function remove(id: string): Promise<Channel> {
    const { channel, queue } = found(open.get(id), "channel");
    await deleteChannel(db, id);
    queue.stop();
    open.delete(id);
    return channel;
  }

  for (const { destination, ...channel } of await listChannels(db)) start(channel, destination);

  return {
    /** Replaces the file's channels. One that keeps its name keeps its id, and so its open alerts and deliveries. */
    async declare(declared: { routing: Routing; destination: Destination }[]): Promise<void> {
      const wanted = new Map(declared.map((each) => [DECLARED + hash("sha256", each.routing.name).slice(0, 12), each]));
      for (const id of open.keys()) if (id.startsWith(DECLARED) && !wanted.has(id)) await remove(id);
      for (const [id, { routing, destination }] of wanted) await save(id, routing, destination);
    },

    /** Sends what the last run could not. It follows `declare`, so that nothing goes to an address since changed. */
    async resume(): Promise<void> {
      for (const delivery of await pendingDeliveries(db)) open.get(delivery.channelId)?.queue.resume(delivery);
    },

    list: async () => ({
      channels: [...open.values()].map(({ channel }) => channel),
      deliveries: await recentDeliveries(db),
    }),

    /** A webhook's signing secret is told here, and never again. */
    async add(routing: Routing, given: Destination) {
      const signingSecret = given.kind === "webhook" ? newSigningSecret() : undefined;
      return { ...(await save(newId(), routing, { ...given, signingSecret })), signingSecret };
    },

    remove,

    /** Sends at once, and says why it failed. */
    async test(id: string, url: string): Promise<void> {
      const [summary, fix] = ["This is a test from Poolglass.", "Nothing: the channel works."];
      const message = {
        id: newId(),
        rule: "test",
        summary,
        fix,
        server: { id: "", name: "Poolglass" },
        culprit: null,
        url,
        startedAt: Date.now(),
        endedAt: null,
      };
      await found(open.get(id), "channel")
        .send({ ...message, status: "test", severity: "info" }, newId())
        .catch((error) => Promise.reject(new UserError("cannot_connect", error.message)));
    },

    /** The ids of the channels that want an alert. */
    audienceOf: (alert: Alert) =>
      [...open.values()].flatMap(({ channel }) => (wants(channel, alert) ? channel.id : [])),

    async enqueue(channelIds: string[], message: AlertMessage): Promise<void> {
      const { id: alertId, status, rule, severity, culprit, server, summary } = message;
      log[status === "firing" ? "warn" : "info"](
        { alertId, status, rule, severity, culprit, server: server.name },
        summary,
      );
      for (const id of channelIds) await open.get(id)?.queue.add(id, message);
    },

    /** Keeps a firing alert alive in Alertmanager. One that is lost is made good by the next. */
    repeat(channelIds: string[], message: AlertMessage): void {
      for (const target of channelIds.flatMap((id) => open.get(id) ?? [])) {
        if (target.channel.kind === "alertmanager" && target.queue.isEmpty)
          target.send(message, message.id).catch(() => {});
      }
    },

    stop(): void {
      for (const { queue } of open.values()) queue.stop();
    },
  };
}
