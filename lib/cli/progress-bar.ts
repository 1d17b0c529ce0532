import { formatDuration, formatPercent } from "#lib/model/format.ts";
import type { Progress } from "#lib/model/keys.ts";

const WIDTH = 24;
const REDRAW_MS = 200;

/** Draws on standard error, if that is a terminal, until disposed of. */
export function showProgress(read: () => Progress, describe: (done: number) => string): Disposable | null {
  const { stderr } = process;
  if (!stderr.isTTY) return null;
  const draw = (line: string) => stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
  const timer = setInterval(() => {
    const { done, total, secondsLeft, hindrance } = read();
    const filled = total ? Math.round((WIDTH * done) / total) : 0;
    const parts = [
      total && `${"█".repeat(filled)}${"░".repeat(WIDTH - filled)} ${formatPercent(done / total)}`,
      describe(done),
      hindrance ?? (secondsLeft && `${formatDuration(secondsLeft)} left`),
    ];
    draw(parts.filter(Boolean).join("  "));
  }, REDRAW_MS);
  return {
    [Symbol.dispose]() {
      clearInterval(timer);
      draw("");
    },
  };
}
