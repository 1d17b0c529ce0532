export const DEFAULT_THRESHOLDS = {
  churnPerSecond: 10,
  idleConnectionsPerHost: 20,
  idleSeconds: 120,
  maxclientsPercent: 80,
};

export type Thresholds = typeof DEFAULT_THRESHOLDS;
