import { sumOf } from "#lib/model/math.ts";
import type { CommandWindow } from "#lib/model/sample.ts";
import { isOverheadCommand } from "./classify.ts";

/** The share of commands that do an application's work, and are no handshake or ping. Without statistics, all. */
export function requestShare(windows: CommandWindow[]): number {
  const uses = windows.flatMap(({ commands }) => commands);
  const all = sumOf(uses, ({ calls }) => calls);
  return all > 0 ? sumOf(uses, ({ name, calls }) => (isOverheadCommand(name) ? 0 : calls)) / all : 1;
}
