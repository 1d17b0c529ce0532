import type { Secrets } from "#lib/auth/secret.ts";
import { found } from "#lib/model/errors.ts";
import { fingerprintOf } from "#lib/model/finding.ts";
import type { NodeStatus, ServerStatus, Target } from "#lib/model/server.ts";
import type { Declared, Mute } from "#lib/model/server-options.ts";
import type { Thresholds } from "#lib/model/thresholds.ts";
import { probe } from "#lib/redis/probe.ts";
import { parseTarget } from "#lib/redis/target.ts";
import type { Database } from "#lib/store/database.ts";
import { lastSampleAt } from "#lib/store/readings.ts";
import {
  changeOptions,
  deleteServer,
  findServer,
  listServers,
  optionsOf,
  renameServer,
  type StoredServer,
  saveServer,
} from "#lib/store/servers.ts";
import { briefCollector } from "./keys.ts";
import type { Threads } from "./threads.ts";

const UNREADABLE_PASSWORD =
  "Its password cannot be decrypted, because the encryption key has changed: restore secret.key or POOLGLASS_SECRET, or add the server again.";

const unwatched = (): NodeStatus => ({
  state: { kind: "down", since: performance.timeOrigin, message: UNREADABLE_PASSWORD },
  findings: [],
  muted: [],
  checks: [],
  product: null,
  role: null,
  latest: null,
  trend: [],
  clients: null,
  clientsProblem: null,
});

const MAX_MUTES = 1000;

type ServerChanges = { name?: string; thresholds?: Partial<Thresholds>; allowKill?: boolean; declared?: Declared };

export type Servers = ReturnType<typeof createServers>;

export function createServers(db: Database, secrets: Secrets, threads: Threads) {
  const { collector, writer } = threads;
  const get = async (id: string) => found(await findServer(db, id), "server");

  async function watch(server: StoredServer): Promise<void> {
    const { host, port, tls, username, password: encrypted, nodes } = server;
    const password = encrypted && (await secrets.decrypt(encrypted).catch(() => null));
    if (encrypted && !password) return;
    const target = { host, port, tls, ...(username && { username }), ...(password && { password }) };
    for (const { id } of nodes)
      await collector.watch({ nodeId: id, target, options: optionsOf(server), lastSeenAt: await lastSampleAt(db, id) });
    for (const { id } of nodes) await briefCollector(db, threads, id);
  }

  async function save({ password, ...target }: Target, name?: string): Promise<StoredServer> {
    return saveServer(db, { ...target, ...(password && { password: await secrets.encrypt(password) }) }, name);
  }

  async function withStatus({ id, name, nodes, options }: StoredServer): Promise<ServerStatus> {
    const statuses = await collector.statuses(nodes.map((node) => node.id));
    return {
      id,
      name,
      options: optionsOf({ options }),
      nodes: nodes.map((node, index) => ({ ...node, ...(statuses[index] ?? unwatched()) })),
    };
  }

  async function publishOptions(server: StoredServer): Promise<void> {
    for (const { id } of server.nodes) await collector.setOptions(id, optionsOf(server));
  }

  return {
    /** `declared` servers are not tested first: Poolglass must start even while they are down. */
    async watchAll(declared: Target[]): Promise<void> {
      for (const target of declared) await save(target);
      for (const server of await listServers(db)) await watch(server);
    },

    async add(url: string, name?: string): Promise<{ id: string; name: string }> {
      const target = parseTarget(url);
      await probe(target);
      const server = await save(target, name);
      await watch(server);
      return { id: server.id, name: server.name };
    },

    async change(id: string, { name, thresholds, allowKill, declared }: ServerChanges): Promise<void> {
      if (name) await renameServer(db, id, name);
      const changed = await changeOptions(db, id, (stored) => ({
        ...stored,
        declared: { ...stored.declared, ...declared },
        allowKill: allowKill ?? stored.allowKill,
        thresholds: { ...stored.thresholds, ...thresholds },
      }));
      await publishOptions(changed);
    },

    async mute(id: string, mute: Mute): Promise<void> {
      const changed = await changeOptions(db, id, ({ mutes = [], ...stored }) => {
        const others = mutes.filter((other) => fingerprintOf(other) !== fingerprintOf(mute));
        return { ...stored, mutes: [...others, mute].filter(({ until }) => until > Date.now()).slice(-MAX_MUTES) };
      });
      await publishOptions(changed);
    },

    async remove(id: string): Promise<{ name: string }> {
      const { name, nodes } = await get(id);
      for (const node of nodes) await collector.unwatch(node.id);
      await deleteServer(db, id);
      writer.tidy();
      return { name };
    },

    fleet: async () => ({
      servers: await Promise.all((await listServers(db)).map(withStatus)),
      storageProblem: await collector.storageProblem(),
    }),

    status: async (id: string) => withStatus(await get(id)),

    /** The given node of a server, or its first. */
    async node(id: string, nodeId?: number) {
      const { name, nodes } = await get(id);
      const node = found(nodeId === undefined ? nodes[0] : nodes.find((candidate) => candidate.id === nodeId), "node");
      return { nodeId: node.id, serverName: name };
    },
  };
}
