import { z } from "zod";
import { type Finding, fingerprintOf } from "./finding.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "./thresholds.ts";

export const findingRefSchema = z.object({
  rule: z.string().max(100),
  host: z.string().max(1000).optional(),
  key: z.string().max(10_000).optional(),
  group: z.string().max(1000).optional(),
});

export type Mute = z.infer<typeof findingRefSchema> & { until: number };

export type ServerOptions = { thresholds: Thresholds; allowKill: boolean; mutes: Mute[] };

export const DEFAULT_OPTIONS: ServerOptions = { thresholds: DEFAULT_THRESHOLDS, allowKill: false, mutes: [] };

export const muteOf = (finding: Finding, mutes: Mute[], now: number) =>
  mutes.find((mute) => mute.until > now && fingerprintOf(mute) === fingerprintOf(finding));
