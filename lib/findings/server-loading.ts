import { formatDuration, formatPercent } from "#lib/model/format.ts";
import { numberIn } from "#lib/model/info.ts";
import type { Rule } from "./rule.ts";

export const serverLoading: Rule = {
  name: "server-loading",
  check({ info }) {
    if (info?.loading !== "1") return [];
    const done = (numberIn(info, "loading_loaded_perc") ?? 0) / 100;
    const left = numberIn(info, "loading_eta_seconds");
    return [
      {
        severity: "critical",
        summary: `The server is loading its data, and refuses commands until it is done: ${formatPercent(done)} so far.`,
        evidence: left === null ? [] : [{ label: "Time left", value: formatDuration(left) }],
        fix: "Wait, or fail over to a replica. Restarting it would start the loading again.",
        magnitude: done,
      },
    ];
  },
};
