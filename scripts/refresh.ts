import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./shell.ts";
import { buildStamp, installStamp } from "./stamp.ts";

// Runs before there is a node_modules, so it imports nothing from there.

if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`Poolglass needs Node.js 26 or later, and this is ${process.version}.`);
  process.exit(1);
}

if (!installStamp().isFresh()) run("npm ci --include=dev");
if (!buildStamp().isFresh() || !existsSync(join(ROOT, "dist"))) run("npm run build");
