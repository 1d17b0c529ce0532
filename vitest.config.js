import { defineConfig } from "vitest/config";

/** These play faults second by second on real processes. They mostly wait, but cannot share the processor with a build. */
const PACED = [
  "tests/{findings,sampler,topology}/**/*.test.ts",
  "tests/product/{alerts,commands,culprits,faults,lifecycle,metrics,restricted,sharing}.test.ts",
  "tests/pool/closed-loop.test.ts",
];

const project = (name, groupOrder, test) => ({ extends: true, test: { name, sequence: { groupOrder }, ...test } });

export default defineConfig({
  test: {
    setupFiles: ["tests/support/seed.ts"],
    maxWorkers: 3,
    maxConcurrency: 8,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 200 } },
    // A starved machine can spoil a real fault's timing, or another process can take a free port first.
    retry: 2,
    projects: [
      project("paced", 0, { include: PACED }),
      project("others", 1, { include: ["tests/**/*.test.ts"], exclude: PACED }),
    ],
  },
});
