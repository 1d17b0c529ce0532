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
  // The rest is bundled. The command line's libraries load in a third of the time that way, and Prisma's SQLite
  // adapter would bring a better-sqlite3 that has to be compiled: `overrides` does not reach those who install this.
  external: Object.keys(manifest.dependencies),
  // For bundled CommonJS that loads Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  logLevel: "warning",
});

run("npx next build", { NEXT_TELEMETRY_DISABLED: "1" });
stamp.save();
