import { breakBetween, NOTHING_OWN, type Reading, toSample } from "#lib/connections/rates.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import { SECOND } from "#lib/model/time.ts";
import type { Evidence } from "./rule.ts";

export type PastedServer = Pick<Evidence, "info" | "earlierInfo" | "samples"> & { note?: string };

/** More servers than this in one paste are not read. */
const MAX_SERVERS = 1000;

function readingOf(info: Info, field: string, perSecond: number): Reading {
  const clock = (numberIn(info, field) ?? Number.NaN) / perSecond;
  return { at: clock * SECOND, clock, info, own: NOTHING_OWN, roundTripMs: null };
}

/** The earliest and the latest output, in whichever order they were pasted. */
function timedEnds(outputs: Info[]): [Reading, Reading] | null {
  for (const [field, perSecond] of [
    ["server_time_usec", 1e6],
    ["uptime_in_seconds", 1],
  ] as const) {
    const timed = outputs.map((info) => readingOf(info, field, perSecond)).filter(({ clock }) => !Number.isNaN(clock));
    const [first, last] = [timed.sort((a, b) => a.clock - b.clock)[0], timed.at(-1)];
    if (first && last && first.clock < last.clock) return [first, last];
  }
  return null;
}

function combine(outputs: Info[]): PastedServer {
  const ends = timedEnds(outputs);
  // A later section adds to an earlier one. A lone field is somebody's remark, and overrides nothing.
  const isRemark = (output: Info) => Object.keys(output).length === 1;
  const info: Info = {};
  for (const output of [...outputs.filter(isRemark).reverse(), ...outputs.filter((output) => !isRemark(output))])
    Object.assign(info, output);
  if (!ends) {
    const counted = outputs.filter((output) => "rejected_connections" in output);
    if (counted.length < 2) return { info, earlierInfo: null, samples: [] };
    const note =
      "Rates need two outputs with different values of uptime_in_seconds, which is in INFO's server section.";
    return { info: { ...info, ...counted.at(-1) }, earlierInfo: counted[0] ?? null, samples: [], note };
  }
  const [first, last] = ends;
  if (breakBetween(first.info, last.info)) {
    return {
      info,
      earlierInfo: null,
      samples: [],
      note: "The server restarted or reset its counters between the outputs, so they give no rates.",
    };
  }
  return {
    info: { ...info, ...last.info },
    earlierInfo: first.info,
    samples: [toSample(first, null), toSample(last, first)],
  };
}

/** Sorts INFO outputs by the server that they came from. One that does not say belongs with the one before it. */
export function serversIn(outputs: Info[]): PastedServer[] {
  let current = outputs.find((output) => output.run_id)?.run_id;
  const byServer = Map.groupBy(outputs, ({ run_id }) => {
    current = run_id ?? current;
    return current;
  });
  return byServer.values().take(MAX_SERVERS).map(combine).toArray();
}
