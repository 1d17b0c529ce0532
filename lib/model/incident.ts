import type { ChurnWindow } from "./churn.ts";
import type { SeenFinding } from "./finding.ts";
import type { NodeEvent, Series, SlowCommand } from "./sample.ts";
import type { TimeRange } from "./time.ts";
import type { Triage } from "./triage.ts";

/** Everything recorded about one node over a range, client lists apart. */
export type History = {
  series: Series;
  events: NodeEvent[];
  slowCommands: SlowCommand[];
  churn: ChurnWindow[];
  triage: Triage | null;
  /** Each as it read at its worst within the range. */
  findings: SeenFinding[];
};

/** A history as the charts need it. */
export type Recording = Omit<History, "findings">;

export type IncidentHeading = TimeRange & {
  id: string;
  title: string;
  serverName: string;
  createdAt: number;
  findings: SeenFinding[];
};

/** When a client list was taken, and how many connections it holds. */
export type ClientMoment = { at: number; count: number };

/** One that was saved from pasted text has no history. */
export type Incident = IncidentHeading & { history: Recording | null; moments: ClientMoment[] };

export type Share = { id: string; createdAt: number; expiresAt: number };

export const DEFAULT_SHARE_DAYS = 30;
