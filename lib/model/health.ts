/** What watching one node costs it, over the last few seconds. `coreShare` is an estimate from the other two. */
export type WatchCost = { callsPerSecond: number; bytesPerSecond: number; coreShare: number };

/** Of the samples due in the last ten minutes. */
export type NodeHealth = { taken: number; missed: number; cost: WatchCost | null };

export type Health = {
  version: string;
  uptimeSeconds: number;
  memoryBytes: number;
  /** Of one core, since the page last asked. */
  cpuShare: number;
  /** The longest that sampling was held up by its own thread, in the last minute or two. */
  collectorDelayMs: number;
  databaseBytes: number;
  storageProblem: string | null;
  nodes: (NodeHealth & {
    serverId: string;
    serverName: string;
    nodeId: number;
    address: string;
    problem: string | null;
  })[];
};
