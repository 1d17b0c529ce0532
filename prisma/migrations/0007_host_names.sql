ALTER TABLE "Incident" RENAME COLUMN "serverHost" TO "hostNames";
