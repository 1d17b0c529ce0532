CREATE TABLE "UsageToken" (
  "serverId" TEXT NOT NULL PRIMARY KEY REFERENCES "Server" ("id") ON DELETE CASCADE,
  "tokenHash" TEXT NOT NULL UNIQUE,
  "createdAt" REAL NOT NULL
);

CREATE TABLE "ReportedPool" (
  "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "nodeId" INTEGER NOT NULL,
  "service" TEXT NOT NULL,
  "host" TEXT NOT NULL,
  "process" TEXT NOT NULL,
  "at" REAL NOT NULL,
  "report" TEXT NOT NULL,
  UNIQUE ("nodeId", "service", "host", "process")
);
CREATE INDEX "ReportedPool_at_idx" ON "ReportedPool" ("at");

CREATE TABLE "PoolUse" (
  "poolId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "nodeId" INTEGER NOT NULL,
  "since" REAL NOT NULL,
  "active" INTEGER NOT NULL,
  "idle" INTEGER NOT NULL,
  "waiting" INTEGER NOT NULL,
  "createdPerSecond" REAL,
  "borrowedPerSecond" REAL,
  "meanHoldMs" REAL,
  PRIMARY KEY ("poolId", "at")
);
CREATE INDEX "PoolUse_at_idx" ON "PoolUse" ("at");

CREATE TABLE "Change" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "nodeId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "note" TEXT NOT NULL
);
CREATE INDEX "Change_nodeId_at_idx" ON "Change" ("nodeId", "at");
