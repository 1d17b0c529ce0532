import * as z from "zod";

export const settingsSchema = z.strictObject({
  /** Each divides a minute, so that samples line up with blocks. */
  sampleSeconds: z.literal([1, 2, 5, 10]),
  detailSeconds: z.int().min(1).max(3600),
  sampleDays: z.number().min(0.01).max(3650),
  rollupDays: z.number().min(0.01).max(3650),
  clientListSeconds: z.int().min(1).max(86_400),
  thinAfterHours: z.number().min(0.01).max(87_600),
  thinnedListMinutes: z.int().min(1).max(10_080),
  maxDatabaseGb: z.number().min(0.001).max(100_000),
  autoIncidents: z.boolean(),
  autoIncidentMb: z.number().min(0).max(1e7),
  incidentQuietSeconds: z.int().min(1).max(600),
  resolveAfterSeconds: z.int().min(1).max(3600),
  sharesNeedSignIn: z.boolean(),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  sampleSeconds: 1,
  detailSeconds: 5,
  sampleDays: 7,
  rollupDays: 90,
  clientListSeconds: 60,
  thinAfterHours: 24,
  thinnedListMinutes: 60,
  maxDatabaseGb: 10,
  autoIncidents: true,
  autoIncidentMb: 500,
  incidentQuietSeconds: 120,
  resolveAfterSeconds: 30,
  sharesNeedSignIn: false,
};
