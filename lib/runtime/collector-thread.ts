import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { labelFinder } from "#lib/connections/labels.ts";
import { addressOf } from "#lib/model/client.ts";
import type { ClientFilter } from "#lib/model/client-filter.ts";
import { found } from "#lib/model/errors.ts";
import type { Label } from "#lib/model/label.ts";
import type { Target } from "#lib/model/server.ts";
import type { ServerOptions } from "#lib/model/server-options.ts";
import type { Settings } from "#lib/model/settings.ts";
import { clusterCalls } from "./cluster-calls.ts";
import { healthCalls } from "./health-calls.ts";
import { keyCalls } from "./node-keys.ts";
import { Outbox } from "./outbox.ts";
import { Recorder, type Shared, type WatchedNode } from "./recorder.ts";
import { connect } from "./rpc.ts";
import type { Writer } from "./writer-thread.ts";

// Sampling has a thread to itself, so that neither a slow page nor a slow disk costs a sample.

const { settings, writerPort } = workerData as { settings: Settings; writerPort: MessagePort };
const writer = connect<Writer>(writerPort);
const outbox = new Outbox((entries) => writer.record(entries));
const shared: Shared = { settings, labelOf: labelFinder([]) };
const recorders = new Map<number, Recorder>();

const recorderOf = (nodeId: number) => found(recorders.get(nodeId), "watched node");

function share(changes: Partial<Shared>): void {
  Object.assign(shared, changes);
  for (const recorder of recorders.values()) recorder.configure(shared);
}

function unwatch(nodeId: number): Promise<void> {
  recorders.get(nodeId)?.stop();
  recorders.delete(nodeId);
  return outbox.flush();
}

const collector = {
  watch(node: WatchedNode) {
    unwatch(node.nodeId);
    recorders.set(node.nodeId, new Recorder(node, shared, (entry) => outbox.add(entry)));
  },
  unwatch,

  configure: (changed: Settings) => share({ settings: changed }),
  relabel: (labels: Label[]) => share({ labelOf: labelFinder(labels) }),
  setOptions: (nodeId: number, options: ServerOptions) => recorders.get(nodeId)?.configure(shared, options),

  previewKill(nodeId: number, filter: ClientFilter) {
    const { killer, watch } = recorderOf(nodeId);
    return killer.preview(filter, () => watch.evidence.book);
  },
  describeKill(nodeId: number, previewId: string) {
    const { filter, targets } = recorderOf(nodeId).killer.planOf(previewId);
    return { filter, count: targets.length };
  },
  kill: (nodeId: number, previewId: string) => recorderOf(nodeId).kill(previewId),

  statuses: (nodeIds: number[]) => nodeIds.map((nodeId) => recorders.get(nodeId)?.watch.status ?? null),
  calmNodes: () => [...recorders].flatMap(([nodeId, { watch }]) => (watch.isCalm ? nodeId : [])),
  latestList: (nodeId: number) => recorders.get(nodeId)?.latestList ?? null,
  storageProblem: () => outbox.problem,
  ...healthCalls((nodeId) => recorders.get(nodeId)),
  ...keyCalls((nodeId) => recorders.get(nodeId)?.keys),
  ...clusterCalls(recorders),

  /** Where a scan of `target` counts its commands, so that they are left out of that node's figures. */
  scanUseAt: (target: Target) =>
    recorders.values().find(({ sampler }) => addressOf(sampler.target) === addressOf(target))?.keys.access.useMemory,

  flush(nodeId: number) {
    recorders.get(nodeId)?.flush();
    return outbox.flush();
  },

  async stop() {
    await Promise.all([...recorders.keys()].map(unwatch));
  },
};

export type Collector = typeof collector;

connect(parentPort as MessagePort, collector);
