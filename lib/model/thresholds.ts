import * as z from "zod";

const positive = (most: number) => z.number().positive().max(most);

export const thresholdsSchema = z.strictObject({
  churnPerSecond: positive(1e6),
  idleConnectionsPerHost: positive(1e6),
  idleSeconds: positive(1e8),
  leakConnections: positive(1e6),
  maxclientsPercent: positive(100),
  memoryPercent: positive(100),
  outputBufferMb: positive(1e6),
  queryBufferMb: positive(1e6),
  monitorSeconds: positive(1e8),
  transactionSeconds: positive(1e8),
  slowCommandMs: positive(1e6),
});

export type Thresholds = z.infer<typeof thresholdsSchema>;

export const DEFAULT_THRESHOLDS: Thresholds = {
  churnPerSecond: 10,
  idleConnectionsPerHost: 20,
  idleSeconds: 120,
  leakConnections: 10,
  maxclientsPercent: 80,
  memoryPercent: 90,
  outputBufferMb: 10,
  queryBufferMb: 10,
  monitorSeconds: 30,
  transactionSeconds: 10,
  slowCommandMs: 10,
};
