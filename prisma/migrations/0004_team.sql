ALTER TABLE "User" ADD COLUMN "role" TEXT NOT NULL DEFAULT 'viewer';
UPDATE "User" SET "role" = 'admin' WHERE "username" = 'admin';

ALTER TABLE "Share" ADD COLUMN "masksAddresses" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "Incident" ADD COLUMN "serverHost" TEXT;
ALTER TABLE "Incident" ADD COLUMN "signature" TEXT;
ALTER TABLE "Incident" ADD COLUMN "isOpen" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Incident" ADD COLUMN "isKept" BOOLEAN NOT NULL DEFAULT true;
ALTER TABLE "Incident" ADD COLUMN "bytes" INTEGER NOT NULL DEFAULT 0;
CREATE INDEX "Incident_signature_idx" ON "Incident"("signature");

CREATE TABLE "Grant" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "kind" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "role" TEXT NOT NULL,
  "secretHash" TEXT NOT NULL UNIQUE,
  "createdAt" REAL NOT NULL,
  "expiresAt" REAL
);

CREATE TABLE "Channel" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "createdAt" REAL NOT NULL,
  "json" TEXT NOT NULL
);

CREATE TABLE "Delivery" (
  "position" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "id" TEXT NOT NULL UNIQUE,
  "channelId" TEXT NOT NULL REFERENCES "Channel" ("id") ON DELETE CASCADE,
  "state" TEXT NOT NULL,
  "json" TEXT NOT NULL
);

CREATE TABLE "Alert" (
  "id" TEXT NOT NULL PRIMARY KEY,
  "json" TEXT NOT NULL
);

CREATE TABLE "Note" (
  "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  "incidentId" TEXT NOT NULL REFERENCES "Incident" ("id") ON DELETE CASCADE,
  "at" REAL NOT NULL,
  "author" TEXT NOT NULL,
  "text" TEXT NOT NULL
);
CREATE INDEX "Note_incidentId_idx" ON "Note"("incidentId");
