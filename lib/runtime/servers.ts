import type { Secrets } from "#lib/auth/secret.ts";
import { found } from "#lib/model/errors.ts";
import { fingerprintOf } from "#lib/model/finding.ts";
import type { NodePlace, NodeStatus, ServerStatus, Target } from "#lib/model/server.ts";
import type { Declared, Mute } from "#lib/model/server-options.ts";
import type { Thresholds } from "#lib/model/thresholds.ts";
import { parseRef, type Topology } from "#lib/model/topology.ts";
import { discover } from "#lib/redis/discover.ts";
import { parseTarget, type RequestOptions } from "#lib/redis/target.ts";
import type { Database } from "#lib/store/database.ts";
import {
  changeOptions,
  deleteServer,
  findServer,
  listNodes,
  listPresentNodes,
  listServers,
  optionsOf,
  renameServer,
  type StoredServer,
  saveServer,
} from "#lib/store/servers.ts";
import { Follower } from "./follower.ts";
import type { Threads } from "./threads.ts";

const UNREADABLE_PASSWORD =
  "Its password cannot be decrypted, because the encryption key has changed: restore secret.key or POOLGLASS_SECRET, or add the server again.";

const unwatched = (message: string | null): NodeStatus => ({
  state: message ? { kind: "down", since: performance.timeOrigin, message } : { kind: "connecting" },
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
  const followers = new Map<string, Follower>();
  const get = async (ref: string) => found(await findServer(db, parseRef(ref).serverId), "server");

  async function unseal({ host, port, tls, username, password, access }: StoredServer): Promise<Target> {
    return {
      host,
      port: port || null,
      tls,
      ...(username && { username }),
      ...(password && { password: await secrets.decrypt(password) }),
      ...(access && JSON.parse(await secrets.decrypt(access))),
    };
  }

  async function save(target: Target, name?: string, memberIds?: string[]): Promise<StoredServer> {
    const { host, port, tls, username, password, ...access } = target;
    const sealed = {
      host,
      port,
      tls,
      ...(username && { username }),
      ...(access.sentinel && { sentinel: access.sentinel }),
      ...(password && { password: await secrets.encrypt(password) }),
      ...(Object.keys(access).length > 0 && { access: await secrets.encrypt(JSON.stringify(access)) }),
    };
    return saveServer(db, sealed, name, memberIds);
  }

  async function unwatch(id: string): Promise<void> {
    await followers.get(id)?.stop();
    followers.delete(id);
    for (const node of await listNodes(db, id)) await collector.unwatch(node.id);
  }

  async function watch(server: StoredServer, topology: Topology | null = null): Promise<void> {
    const target = await unseal(server).catch(() => null);
    if (!target) return;
    if (followers.has(server.id)) await unwatch(server.id);
    const follower = new Follower(db, threads, server.id, target);
    // The same server may have been added twice at once.
    followers.get(server.id)?.stop();
    followers.set(server.id, follower);
    await follower.start(topology);
  }

  /** In one call to the collector, however many servers there are. */
  async function withStatuses(stored: StoredServer[]): Promise<ServerStatus[]> {
    const nodeIds = stored.flatMap(({ nodes }) => nodes.map(({ id }) => id));
    const statuses = new Map((await collector.statuses(nodeIds)).map((status, index) => [nodeIds[index], status]));
    return stored.map((server) => withStatus(server, (nodeId) => statuses.get(nodeId)));
  }

  function withStatus(
    { id, name, nodes, options }: StoredServer,
    statusOf: (nodeId: number) => NodeStatus | null | undefined,
  ): ServerStatus {
    const follower = followers.get(id);
    const places = new Map<number, NodePlace>();
    for (const { nodeId, replicaIds, slots } of follower?.shards ?? []) {
      places.set(nodeId, { slots });
      for (const replicaId of replicaIds) places.set(replicaId, { replicaOf: nodeId });
    }
    const isCluster = follower?.topology?.kind === "cluster" || nodes.length > 1;
    return {
      id,
      name,
      kind: follower?.target.sentinel ? "sentinel" : isCluster ? "cluster" : "single",
      topologyProblem: follower?.problem ?? null,
      options: optionsOf({ options }),
      nodes: nodes.map((node) => ({
        ...node,
        ...places.get(node.id),
        ...(statusOf(node.id) ?? unwatched(follower ? follower.problem : UNREADABLE_PASSWORD)),
      })),
    };
  }

  /** The node that `nodeId` or the reference names, even one that has left, or else the server's first. */
  async function nodeOf(ref: string, nodeId = parseRef(ref).nodeId) {
    const { id, name, nodes } = await get(ref);
    const node = nodeId === undefined ? nodes[0] : (await listNodes(db, id)).find((each) => each.id === nodeId);
    return { nodeId: found(node, "node").id, serverName: name };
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

    async add(url: string, name?: string, options?: RequestOptions): Promise<{ id: string; name: string }> {
      const target = parseTarget(url, options);
      const { topology } = await discover(target);
      const server = await save(target, name, topology?.kind === "cluster" ? topology.members.map(({ id }) => id) : []);
      await watch(server, topology);
      return { id: server.id, name: server.name };
    },

    async change(ref: string, { name, thresholds, allowKill, declared }: ServerChanges): Promise<void> {
      const id = parseRef(ref).serverId;
      if (name) await renameServer(db, id, name);
      const changed = await changeOptions(db, id, (stored) => ({
        ...stored,
        declared: { ...stored.declared, ...declared },
        allowKill: allowKill ?? stored.allowKill,
        thresholds: { ...stored.thresholds, ...thresholds },
      }));
      await publishOptions(changed);
    },

    async mute(ref: string, mute: Mute): Promise<void> {
      const changed = await changeOptions(db, parseRef(ref).serverId, ({ mutes = [], ...stored }) => {
        const others = mutes.filter((other) => fingerprintOf(other) !== fingerprintOf(mute));
        return { ...stored, mutes: [...others, mute].filter(({ until }) => until > Date.now()).slice(-MAX_MUTES) };
      });
      await publishOptions(changed);
    },

    async remove(ref: string): Promise<{ name: string }> {
      const { id, name } = await get(ref);
      await unwatch(id);
      await deleteServer(db, id);
      writer.tidy();
      return { name };
    },

    fleet: async () => ({
      servers: await withStatuses(await listServers(db)),
      storageProblem: await collector.storageProblem(),
    }),

    /** Every server's id, but the statuses only of `wanted` and of those in trouble: the others' cost too much to poll. */
    async troubled(wanted: string[]) {
      const [nodes, calm] = [await listPresentNodes(db), new Set(await collector.calmNodes())];
      const ids = [...new Set([...wanted, ...nodes.flatMap(({ id, serverId }) => (calm.has(id) ? [] : serverId))])];
      return {
        serverIds: new Set(nodes.map(({ serverId }) => serverId)),
        servers: ids.length > 0 ? await withStatuses(await listServers(db, ids)) : [],
      };
    },

    status: async (id: string) => (await withStatuses([await get(id)]))[0] as ServerStatus,

    node: nodeOf,

    /** The one node that a request names, or else all that the server has now. */
    nodeIdsOf: async (ref: string, nodeId = parseRef(ref).nodeId) =>
      nodeId === undefined ? (await get(ref)).nodes.map(({ id }) => id) : [(await nodeOf(ref, nodeId)).nodeId],

    /** The shards that a request is about: none unless it names a cluster, and no one node of it. */
    shards: (ref: string, nodeId?: number) => (nodeId === undefined && followers.get(ref)?.shards) || [],

    async stop(): Promise<void> {
      await Promise.all(followers.values().map((follower) => follower.stop()));
    },
  };
}
