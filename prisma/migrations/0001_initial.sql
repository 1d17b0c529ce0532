CREATE TABLE "Setting" (
  "name" TEXT NOT NULL PRIMARY KEY,
  "value" TEXT NOT NULL
);

CREATE TABLE "Server" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL,
  "address" TEXT NOT NULL UNIQUE,
  "host" TEXT NOT NULL,
  "port" INTEGER NOT NULL,
  "tls" BOOLEAN NOT NULL,
  "username" TEXT,
  "password" TEXT,
  "options" TEXT NOT NULL DEFAULT '{}',
  "createdAt" REAL NOT NULL
);

CREATE TABLE "Node" (
  "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "serverId" TEXT REFERENCES "Server" ("id") ON DELETE SET NULL,
  "address" TEXT NOT NULL
);

CREATE TABLE "Reading" (
  "id" INTEGER NOT NULL PRIMARY KEY,
  "nodeId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "kind" TEXT NOT NULL,
  "json" TEXT NOT NULL
);

CREATE TABLE "SampleBlock" (
  "nodeId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "samples" BLOB NOT NULL,
  "commands" BLOB NOT NULL,
  PRIMARY KEY ("nodeId", "at")
);
CREATE INDEX "SampleBlock_at_idx" ON "SampleBlock" ("at");

CREATE TABLE "Rollup" (
  "nodeId" INTEGER NOT NULL,
  "seconds" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "data" BLOB NOT NULL,
  PRIMARY KEY ("nodeId", "seconds", "at")
);
CREATE INDEX "Rollup_at_idx" ON "Rollup" ("at");

CREATE TABLE "ClientList" (
  "nodeId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "count" INTEGER NOT NULL,
  "kept" BOOLEAN NOT NULL DEFAULT false,
  "groups" BLOB NOT NULL,
  "columns" BLOB NOT NULL,
  PRIMARY KEY ("nodeId", "at")
);
CREATE INDEX "ClientList_at_idx" ON "ClientList" ("at");
CREATE INDEX "ClientList_kept_at_idx" ON "ClientList" ("kept", "at");

CREATE TABLE "SlowCommand" (
  "nodeId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "entry" REAL NOT NULL,
  "microseconds" REAL NOT NULL,
  "command" TEXT NOT NULL,
  "key" TEXT,
  "host" TEXT,
  "clientName" TEXT,
  PRIMARY KEY ("nodeId", "at", "entry")
);
CREATE INDEX "SlowCommand_at_idx" ON "SlowCommand" ("at");

CREATE TABLE "Event" (
  "id" INTEGER NOT NULL PRIMARY KEY,
  "nodeId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "kind" TEXT NOT NULL,
  "message" TEXT NOT NULL
);
CREATE INDEX "Event_nodeId_at_idx" ON "Event" ("nodeId", "at");
CREATE INDEX "Event_at_idx" ON "Event" ("at");

CREATE TABLE "FindingSpan" (
  "nodeId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "fingerprint" TEXT NOT NULL,
  "lastSeen" REAL NOT NULL,
  "json" TEXT NOT NULL,
  PRIMARY KEY ("nodeId", "at", "fingerprint")
);
CREATE INDEX "FindingSpan_at_idx" ON "FindingSpan" ("at");

CREATE TABLE "ChurnWindow" (
  "nodeId" INTEGER NOT NULL,
  "at" REAL NOT NULL,
  "perSecond" REAL NOT NULL,
  "json" TEXT NOT NULL,
  PRIMARY KEY ("nodeId", "at")
);
CREATE INDEX "ChurnWindow_at_idx" ON "ChurnWindow"("at");

CREATE TABLE "Label" (
  "range" TEXT NOT NULL PRIMARY KEY,
  "service" TEXT NOT NULL,
  "shared" BOOLEAN NOT NULL
);

CREATE TABLE "AuditEntry" (
  "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "at" REAL NOT NULL,
  "actor" TEXT NOT NULL,
  "action" TEXT NOT NULL,
  "serverId" TEXT,
  "detail" TEXT NOT NULL
);
CREATE INDEX "AuditEntry_serverId_idx" ON "AuditEntry"("serverId");

CREATE TABLE "Incident" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "title" TEXT NOT NULL,
  "serverName" TEXT NOT NULL,
  "from" REAL NOT NULL,
  "to" REAL NOT NULL,
  "createdAt" REAL NOT NULL,
  "findings" BLOB NOT NULL,
  "history" BLOB NOT NULL
);
CREATE INDEX "Incident_createdAt_idx" ON "Incident" ("createdAt");

CREATE TABLE "IncidentClientList" (
  "incidentId" TEXT NOT NULL REFERENCES "Incident" ("id") ON DELETE CASCADE,
  "at" REAL NOT NULL,
  "count" INTEGER NOT NULL,
  "columns" BLOB NOT NULL,
  PRIMARY KEY ("incidentId", "at")
);

CREATE TABLE "Share" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "incidentId" TEXT NOT NULL REFERENCES "Incident" ("id") ON DELETE CASCADE,
  "tokenHash" TEXT NOT NULL UNIQUE,
  "createdAt" REAL NOT NULL,
  "expiresAt" REAL NOT NULL
);
CREATE INDEX "Share_incidentId_idx" ON "Share" ("incidentId");

CREATE TABLE "User" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "name" TEXT NOT NULL,
  "email" TEXT NOT NULL UNIQUE,
  "emailVerified" BOOLEAN NOT NULL,
  "image" TEXT,
  "username" TEXT UNIQUE,
  "displayUsername" TEXT,
  "createdAt" DATETIME NOT NULL,
  "updatedAt" DATETIME NOT NULL
);

CREATE TABLE "Session" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "userId" TEXT NOT NULL REFERENCES "User" ("id") ON DELETE CASCADE,
  "token" TEXT NOT NULL UNIQUE,
  "expiresAt" DATETIME NOT NULL,
  "ipAddress" TEXT,
  "userAgent" TEXT,
  "createdAt" DATETIME NOT NULL,
  "updatedAt" DATETIME NOT NULL
);

CREATE TABLE "Account" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "userId" TEXT NOT NULL REFERENCES "User" ("id") ON DELETE CASCADE,
  "accountId" TEXT NOT NULL,
  "providerId" TEXT NOT NULL,
  "password" TEXT,
  "accessToken" TEXT,
  "refreshToken" TEXT,
  "idToken" TEXT,
  "accessTokenExpiresAt" DATETIME,
  "refreshTokenExpiresAt" DATETIME,
  "scope" TEXT,
  "createdAt" DATETIME NOT NULL,
  "updatedAt" DATETIME NOT NULL
);

CREATE TABLE "Verification" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "identifier" TEXT NOT NULL,
  "value" TEXT NOT NULL,
  "expiresAt" DATETIME NOT NULL,
  "createdAt" DATETIME NOT NULL,
  "updatedAt" DATETIME NOT NULL
);
