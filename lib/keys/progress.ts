import type { Progress } from "#lib/model/keys.ts";
import { SECOND } from "#lib/model/time.ts";

/** `startedAt` is from `performance.now()`. The time left is that of the rest at the pace so far. */
export function progressOf(done: number, expected: number | null, startedAt: number): Progress {
  const total = expected === null ? null : Math.max(done, expected);
  const seconds = (performance.now() - startedAt) / SECOND;
  return { done, total, secondsLeft: total && done > 0 ? Math.ceil((seconds * (total - done)) / done) : null };
}
