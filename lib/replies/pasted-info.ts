import type { Info } from "#lib/model/info.ts";
import type { PasteLine } from "./paste-lines.ts";

const NAME = String.raw`[a-z][a-z0-9]{0,30}_[\w|.-]{1,60}|maxclients|maxmemory|role|hz|db\d+|slave\d+`;
const SEPARATOR = String.raw`\\{0,4}["']? ?(?::|=>|=(?= ?\d)) {0,40}`;

/** Anywhere on a line, since logs put a prefix before it. A value that is itself a field shows such a prefix. */
const FIELD = new RegExp(String.raw`(?<![\w.-])(${NAME})${SEPARATOR}(?!(?:${NAME}):)\\{0,4}["']?([^\s#"'\\}]+)`, "g");

const HEADING = /(?:^|[ "'])# [A-Z][A-Za-z]+$/;

/** Text with none of these is not INFO, and where one comes again a second output has begun. */
const CORE_FIELD =
  /^(redis_version|uptime_in_seconds|connected_clients|used_memory|total_connections_received|total_commands_processed|rejected_connections|client_recent_max_(in|out)put_buffer|used_cpu_sys|cmdstat_.+)$/;

function tidyValue(text: string): string {
  const value = text.replace(/[,;.`*|)]{1,4}$/, "");
  return /^\d{1,3}(,\d{3})+$/.test(value) ? value.replaceAll(",", "") : value;
}

/** Reads one or more INFO outputs as people paste them. `used` are the lines that hold a field or a heading. */
export function readPastedInfo(lines: PasteLine[]): { outputs: Info[]; used: Set<PasteLine> } {
  const used = new Set<PasteLine>();
  const outputs: Info[] = [];
  let info: Info = Object.create(null);
  for (const line of lines) {
    if (HEADING.test(line.text) || /^([a-z]\w*:\S*|os:.*)$/.test(line.text)) used.add(line);
    for (const [, name = "", value = ""] of line.text.matchAll(FIELD)) {
      if (CORE_FIELD.test(name)) {
        if (name in info) info = Object.create(null);
        if (outputs.at(-1) !== info) outputs.push(info);
      }
      info[name] = tidyValue(value);
      used.add(line);
    }
  }
  return { outputs, used };
}
