CREATE INDEX "ChurnWindow_nodeId_at_perSecond_idx" ON "ChurnWindow" ("nodeId", "at", "perSecond");
CREATE INDEX "SlowCommand_nodeId_microseconds_at_idx" ON "SlowCommand" ("nodeId", "microseconds", "at");

-- Stored in key order, a node's rollups lie together. In the order of writing, each was on a page of its own.
CREATE TABLE "RollupInKeyOrder" (
  "nodeId" INTEGER NOT NULL,
  "seconds" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "data" BLOB NOT NULL,
  PRIMARY KEY ("nodeId", "seconds", "at")
) WITHOUT ROWID;
INSERT INTO "RollupInKeyOrder" SELECT "nodeId", "seconds", "at", "data" FROM "Rollup" ORDER BY 1, 2, 3;
DROP TABLE "Rollup";
ALTER TABLE "RollupInKeyOrder" RENAME TO "Rollup";
CREATE INDEX "Rollup_at_idx" ON "Rollup" ("at");
