import { setTimeout as sleep } from "node:timers/promises";
import { addressOf } from "#lib/model/client.ts";
import { isUserError, UserError } from "#lib/model/errors.ts";
import type { Target } from "#lib/model/server.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import type { Topology } from "#lib/model/topology.ts";
import { targetAt } from "#lib/redis/announced.ts";
import { clusterOf, NODES_HIDDEN } from "#lib/redis/cluster.ts";
import { discover } from "#lib/redis/discover.ts";
import { PRIMARY_ID, Sentinels } from "#lib/redis/sentinel.ts";
import { splitAddress } from "#lib/replies/address.ts";
import type { Database } from "#lib/store/database.ts";
import { lastSampleAt } from "#lib/store/readings.ts";
import { changeNodes, listNodes, optionsOfNode, type StoredNode } from "#lib/store/servers.ts";
import { briefCollector } from "./key-briefing.ts";
import { log } from "./log.ts";
import { planNodes, slotsOf, storedShards } from "./node-plan.ts";
import type { Threads } from "./threads.ts";

/** How long until the next look. */
const PAUSE_MS = { usual: SECOND, cluster: 3 * SECOND, single: 10 * SECOND, lost: 8 * SECOND, refused: MINUTE };

/** Keeps the collector watching the nodes that one server has now. */
export class Follower {
  topology: Topology | null = null;
  shards: ReturnType<typeof storedShards> = [];
  /** Why the nodes may be out of date. */
  problem: string | null = null;
  readonly target: Target;
  readonly #db: Database;
  readonly #threads: Threads;
  readonly #serverId: string;
  readonly #stopping = new AbortController();
  readonly #watched = new Set<number>();
  #nodes: StoredNode[] = [];
  #applying: Promise<unknown> = Promise.resolve();
  #pauseMs = PAUSE_MS.usual;

  constructor(db: Database, threads: Threads, serverId: string, target: Target) {
    this.#db = db;
    this.#threads = threads;
    this.#serverId = serverId;
    this.target = target;
  }

  /** Without a topology it begins with the nodes as they last were, which needs no server to be up. */
  async start(topology: Topology | null): Promise<void> {
    const { host, port, isAlone } = this.target;
    this.#nodes = await listNodes(this.#db, this.#serverId);
    const address = addressOf({ host, port });
    if (isAlone) {
      const { id } = this.#nodes.find((node) => node.address === address) ?? (this.#nodes[0] as StoredNode);
      const left = this.#nodes.map((node) => node.id).filter((other) => other !== id);
      const changed = [{ id, address, memberId: null, announced: null }];
      this.#nodes = await changeNodes(this.#db, this.#serverId, { changed, added: [], left });
    }
    await (topology ? this.#apply(topology) : this.#watchNodes());
    if (!isAlone) this.#run();
  }

  /** Sampling goes on. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#applying.catch(() => {});
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopping;
    const { sentinel } = this.target;
    using sentinels = sentinel && new Sentinels(this.target, sentinel);
    do {
      try {
        const knownIds = this.#nodes.flatMap(({ memberId, leftAt }) => (leftAt === null ? memberId : []));
        const topology = await (sentinels ? sentinels.read(knownIds) : this.#readCluster());
        if (signal.aborted) return;
        // A node that was reset knows no other, and serves no slot.
        const isCredible = sentinels || knownIds.length <= 1 || topology?.members.some(({ slots }) => slots.length > 0);
        this.#applying = topology?.members.length && isCredible ? this.#apply(topology) : Promise.resolve();
        await this.#applying;
        this.problem = null;
      } catch (error) {
        const problem = isUserError(error) ? error.message : "A change of nodes could not be stored.";
        if (!isUserError(error) && problem !== this.problem) log.error({ err: error }, problem);
        this.problem = problem;
      }
    } while (await sleep(this.#pauseMs, true, { signal }).catch(() => false));
  }

  /** Over the connections that sampling holds, and by the server's own address only when all of those are lost. */
  async #readCluster(): Promise<Topology | null> {
    const views = await this.#threads.collector.clusterViews([...this.#watched]);
    if (views.kind === "seen") {
      this.#pauseMs = PAUSE_MS.cluster;
      return clusterOf(views.replies, this.target);
    }
    const isLost = views.kind === "down" && this.#nodes.some(({ memberId }) => memberId);
    this.#pauseMs =
      PAUSE_MS[isLost ? "lost" : views.kind === "single" || views.kind === "refused" ? views.kind : "usual"];
    if (views.kind === "refused") throw new UserError("forbidden", NODES_HIDDEN);
    return isLost ? (await discover(this.target)).topology : null;
  }

  async #apply(topology: Topology): Promise<void> {
    const { collector } = this.#threads;
    const plan = planNodes(this.target, this.#nodes, topology.members);
    // Before anything is written, so that a full disk does not keep Poolglass on the old primary.
    for (const { id, address, memberId } of plan.changed) {
      const before = this.#nodes.find((node) => node.id === id) as StoredNode;
      const isFailover = memberId === PRIMARY_ID && before.memberId === PRIMARY_ID;
      const message = isFailover ? `Failover: the primary moved from ${before.address} to ${address}.` : undefined;
      await collector.move(id, this.#targetAt(address), message);
    }
    if (Object.values(plan).some((list) => list.length > 0))
      this.#nodes = await changeNodes(this.#db, this.#serverId, plan);
    this.topology = topology;
    this.shards = storedShards(topology, this.#nodes);
    await this.#watchNodes();
    await collector.weighShards([...this.#watched], this.shards);
  }

  #targetAt(address: string): Target {
    return address === addressOf(this.target) ? this.target : targetAt(this.target, splitAddress(address));
  }

  async #watchNodes(): Promise<void> {
    const [db, { collector }] = [this.#db, this.#threads];
    for (const { id: nodeId, address, memberId, leftAt } of this.#nodes) {
      if (leftAt !== null) {
        if (this.#watched.delete(nodeId)) await collector.unwatch(nodeId);
        continue;
      }
      // Until a Sentinel has answered, nobody knows where the primary is.
      if (this.#watched.has(nodeId) || (this.target.sentinel && !memberId)) continue;
      const [options, lastSeenAt] = [await optionsOfNode(db, nodeId), await lastSampleAt(db, nodeId)];
      await collector.watch({ nodeId, target: this.#targetAt(address), options, lastSeenAt });
      this.#watched.add(nodeId);
      await briefCollector(db, this.#threads, nodeId);
    }
    const shards = this.topology && this.shards;
    await collector.assignSlots(this.#nodes.map((node) => ({ nodeId: node.id, slots: slotsOf(node, shards) })));
  }
}
