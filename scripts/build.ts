import { rmSync } from "node:fs";
import { build } from "esbuild";
import manifest from "#package" with { type: "json" };
import { ROOT, run } from "./shell.ts";
import { buildStamp } from "./stamp.ts";

process.chdir(ROOT);
const stamp = buildStamp();

// Generating needs no schema engine, but downloads one unless it is told where one is.
run("npx prisma generate --schema prisma --no-hints", {
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: "1",
});

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["lib/cli/poolglass.ts", "lib/runtime/boot.ts", "lib/**/*-thread.ts"],
  outdir: "dist",
  entryNames: "[name]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node26",
  // The rest is bundled, Prisma's SQLite adapter above all: installed, it would bring a better-sqlite3 that
  // has to be compiled, and `overrides` does not reach those who install this package.
  external: Object.keys(manifest.dependencies),
  logLevel: "warning",
});

run("npx next build", { NEXT_TELEMETRY_DISABLED: "1" });
stamp.save();
