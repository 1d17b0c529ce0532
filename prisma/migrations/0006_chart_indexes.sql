CREATE INDEX "ChurnWindow_nodeId_at_perSecond_idx" ON "ChurnWindow" ("nodeId", "at", "perSecond");
CREATE INDEX "SlowCommand_nodeId_microseconds_at_idx" ON "SlowCommand" ("nodeId", "microseconds", "at");
