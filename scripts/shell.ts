import { spawnSync } from "node:child_process";
import { dirname } from "node:path";

export const ROOT = dirname(import.meta.dirname);

/** Runs a fixed command line in the project's root, and exits as it did if it fails. */
export function run(command: string, environment: Record<string, string> = {}): void {
  const { status } = spawnSync(command, {
    shell: true,
    stdio: "inherit",
    cwd: ROOT,
    env: { ...process.env, ...environment },
  });
  if (status !== 0) process.exit(status ?? 1);
}
