import { spawnSync } from "node:child_process";
import { join } from "node:path";

// `npm run bench` runs them all, and `npm run bench -- churn` those named. Each gets a process of its own.

const ALL = [
  "collector",
  "churn",
  "diagnose",
  "pool",
  "keys",
  "table",
  "interfaces",
  "history",
  "fleet",
  "pressure",
  "alerts",
];
const named = process.argv.slice(2);

for (const name of named.length > 0 ? named : ALL) {
  console.log(`\n${name}`);
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.ts`)], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
