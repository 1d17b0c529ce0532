import type { WatchCost } from "#lib/model/health.ts";
import type { Info } from "#lib/model/info.ts";
import type { CommandWindow, NodeEvent, Sample, SlowCommand } from "#lib/model/sample.ts";
import type { NodeState } from "#lib/model/server.ts";
import type { Settings } from "#lib/model/settings.ts";
import type { ClientListResult } from "./client-list.ts";
import type { TraceResult } from "./tracing.ts";

/** What a sampler tells its listeners. */
export type Observations = {
  state: [NodeState];
  event: [NodeEvent];
  sample: [Sample, Info];
  commands: [CommandWindow];
  slowCommands: [SlowCommand[]];
  clients: [ClientListResult];
  cost: [WatchCost];
  trace: [TraceResult];
  /** The server's own `timeout` setting, in seconds. */
  timeout: [number];
};

export type Pace = Pick<Settings, "sampleSeconds" | "detailSeconds"> & {
  /** New connections a second from which churn is traced. */
  traceAbove: number;
};
