import type { TimeRange } from "./time.ts";

export type Cause = {
  cause: "churn" | "traffic" | "slow-commands" | "big-key" | "fork" | "expiry";
  verdict: "explains" | "ruled-out" | "unknown";
  /** With the number that decides it. */
  summary: string;
  /** A key that the summary names. */
  key?: string;
};

/** The range is that of the spike, where there is one. Causes come with those that explain it first. */
export type Triage = TimeRange & { isSpike: boolean; summary: string; causes: Cause[] };

export const CAUSE_NAMES: Record<Cause["cause"], string> = {
  churn: "Connection churn",
  traffic: "More traffic",
  "slow-commands": "Slow commands",
  "big-key": "A big key",
  fork: "A fork",
  expiry: "Expiry or eviction",
};

export const VERDICT_NAMES: Record<Cause["verdict"], string> = {
  explains: "Explains it",
  "ruled-out": "Ruled out",
  unknown: "Not ruled out",
};
