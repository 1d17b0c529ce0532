import * as z from "zod";
import { type Finding, fingerprintOf } from "./finding.ts";
import type { Lazyfree } from "./keys.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "./thresholds.ts";

export const findingRefSchema = z.object({
  rule: z.string().max(100),
  host: z.string().max(1000).optional(),
  key: z.string().max(10_000).optional(),
  group: z.string().max(1000).optional(),
});

export type Mute = z.infer<typeof findingRefSchema> & { until: number };

/** Settings of the server, as its user states them where CONFIG GET is blocked. */
export const declaredSchema = z.strictObject({
  timeoutSeconds: z.int().min(0).nullish(),
  lazyDelete: z.boolean().nullish(),
  lazyExpire: z.boolean().nullish(),
});

export type Declared = z.infer<typeof declaredSchema>;

export const lazyfreeWith = ({ del, expire }: Lazyfree, { lazyDelete, lazyExpire }: Declared): Lazyfree => ({
  del: del ?? lazyDelete ?? null,
  expire: expire ?? lazyExpire ?? null,
});

export type ServerOptions = { thresholds: Thresholds; declared: Declared; allowKill: boolean; mutes: Mute[] };

export const DEFAULT_OPTIONS: ServerOptions = {
  thresholds: DEFAULT_THRESHOLDS,
  declared: {},
  allowKill: false,
  mutes: [],
};

export const muteOf = (finding: Finding, mutes: Mute[], now: number) =>
  mutes.find((mute) => mute.until > now && fingerprintOf(mute) === fingerprintOf(finding));
