import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { Settings } from "#lib/model/settings.ts";
import { Outbox } from "./outbox.ts";
import { Recorder, type WatchedNode } from "./recorder.ts";
import { connect } from "./rpc.ts";
import type { Writer } from "./writer-thread.ts";

// Sampling has a thread to itself, so that neither a slow page nor a slow disk costs a sample.

let { settings, writerPort } = workerData as { settings: Settings; writerPort: MessagePort };
const writer = connect<Writer>(writerPort);
const outbox = new Outbox((entries) => writer.record(entries));
const recorders = new Map<number, Recorder>();

function unwatch(nodeId: number): Promise<void> {
  recorders.get(nodeId)?.stop();
  recorders.delete(nodeId);
  return outbox.flush();
}

const collector = {
  watch(node: WatchedNode) {
    unwatch(node.nodeId);
    recorders.set(node.nodeId, new Recorder(node, settings, (entry) => outbox.add(entry)));
  },
  unwatch,

  configure(changed: Settings) {
    settings = changed;
    for (const recorder of recorders.values()) recorder.configure(settings);
  },

  statuses: (nodeIds: number[]) => nodeIds.map((nodeId) => recorders.get(nodeId)?.watch.status ?? null),
  latestList: (nodeId: number) => recorders.get(nodeId)?.latestList ?? null,
  storageProblem: () => outbox.problem,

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
