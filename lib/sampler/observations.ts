import type { Info } from "#lib/model/info.ts";
import type { CommandWindow, NodeEvent, Sample, SlowCommand } from "#lib/model/sample.ts";
import type { NodeState } from "#lib/model/server.ts";
import type { Settings } from "#lib/model/settings.ts";
import type { ClientListResult } from "./client-list.ts";

/** What a sampler tells its listeners. */
export type Observations = {
  state: [NodeState];
  event: [NodeEvent];
  sample: [Sample, Info];
  commands: [CommandWindow];
  slowCommands: [SlowCommand[]];
  clients: [ClientListResult];
};

export type Pace = Pick<Settings, "sampleSeconds" | "detailSeconds">;
