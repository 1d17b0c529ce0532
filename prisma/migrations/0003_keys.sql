CREATE TABLE "KeyReport" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "nodeId" INTEGER,
  "at" REAL NOT NULL,
  "kind" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "sourceAt" REAL NOT NULL,
  "keys" REAL NOT NULL,
  "bytes" REAL NOT NULL,
  "isComplete" BOOLEAN NOT NULL,
  "report" BLOB NOT NULL
);
CREATE INDEX "KeyReport_nodeId_at_idx" ON "KeyReport" ("nodeId", "at");
CREATE INDEX "KeyReport_at_idx" ON "KeyReport" ("at");

CREATE TABLE "KeySettings" (
  "nodeId" INTEGER NOT NULL PRIMARY KEY REFERENCES "Node" ("id") ON DELETE CASCADE,
  "json" TEXT NOT NULL,
  "scheduledAt" REAL
);

CREATE TABLE "KeyWatch" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "nodeId" INTEGER NOT NULL REFERENCES "Node" ("id") ON DELETE CASCADE,
  "createdAt" REAL NOT NULL,
  "db" INTEGER NOT NULL,
  "key" TEXT NOT NULL,
  "isPattern" BOOLEAN NOT NULL,
  "measure" TEXT NOT NULL,
  "threshold" REAL NOT NULL,
  "usesPfcount" BOOLEAN NOT NULL
);
CREATE UNIQUE INDEX "KeyWatch_nodeId_db_key_isPattern_key" ON "KeyWatch" ("nodeId", "db", "key", "isPattern");

CREATE TABLE "KeyPoint" (
  "nodeId" INTEGER NOT NULL,
  "series" REAL NOT NULL,
  "at" REAL NOT NULL,
  "length" REAL,
  "bytes" REAL,
  "kept" BOOLEAN NOT NULL DEFAULT false,
  PRIMARY KEY ("nodeId", "series", "at")
);
CREATE INDEX "KeyPoint_at_idx" ON "KeyPoint" ("at");
CREATE INDEX "KeyPoint_kept_at_idx" ON "KeyPoint" ("kept", "at");
