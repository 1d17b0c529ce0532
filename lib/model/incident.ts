import * as z from "zod";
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
  isAutomatic: boolean;
  /** An automatic incident whose fault has not passed. */
  isOpen: boolean;
  /** How often this has happened, this time included. */
  times: number;
  /** The one that it is about comes first. */
  findings: SeenFinding[];
};

/** When a client list was taken, and how many connections it holds. */
export type ClientMoment = { at: number; count: number };

/** One that was saved from pasted text has no history. */
export type Incident = IncidentHeading & {
  history: Recording | null;
  moments: ClientMoment[];
  notes: Note[];
  /** The latest other times. */
  repeats: { id: string; createdAt: number }[];
};

export type Note = { at: number; author: string; text: string };

export type Share = { id: string; incidentId: string; createdAt: number; expiresAt: number; masksAddresses: boolean };

export const DEFAULT_SHARE_DAYS = 30;

export const shareTermsSchema = z.object({
  days: z.number().positive().max(3650).default(DEFAULT_SHARE_DAYS),
  masksAddresses: z.boolean().default(false),
});

export type ShareTerms = z.infer<typeof shareTermsSchema>;
