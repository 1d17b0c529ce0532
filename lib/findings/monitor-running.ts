import { roleOf } from "#lib/connections/classify.ts";
import type { Client } from "#lib/model/client.ts";
import { formatBytes, formatDuration } from "#lib/model/format.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import { culpritsAmong, identify } from "./culprits.ts";
import { fine, type Rule, spellOf, unknown } from "./rule.ts";

const FALLING_BEHIND_BYTES = 1024 ** 2;

export const monitorRunning: Rule = {
  name: "monitor-running",
  readsOnlyClients: true,
  check(evidence) {
    const { clients, thresholds, book } = evidence;
    if (!clients) return unknown(`Whether MONITOR is running is unknown. ${evidence.clientsProblem}`);
    const secondsOf = (client: Client) => spellOf(client, evidence)?.seconds ?? client.age ?? Number.POSITIVE_INFINITY;
    const monitors = clients.clients.filter((client) => client.class === "by-design" && roleOf(client) === "monitor");
    const lasting = monitors.filter(
      (client) => secondsOf(client) >= thresholds.monitorSeconds || client.outputBuffer >= FALLING_BEHIND_BYTES,
    );
    if (lasting.length === 0) {
      return fine(
        monitors.length > 0 ? "MONITOR is running, but only for a brief look so far." : "Nobody is running MONITOR.",
      );
    }
    return culpritsAmong(lasting, book).map(({ name, about, parts }) => {
      const oldest = maxBy(parts, secondsOf) as Client;
      const [seconds, unread] = [secondsOf(oldest), sumOf(parts, (client) => client.outputBuffer)];
      const howLong = Number.isFinite(seconds) ? ` for ${formatDuration(seconds)}` : "";
      return {
        severity: "warning",
        summary: `MONITOR has been running from ${name}${howLong}, copying every command to it.`,
        ...about,
        evidence: [...identify(oldest), { label: "Unread", value: formatBytes(unread) }],
        fix: "Kill this connection, and deny MONITOR by ACL. It slows every command and shows its reader all values.",
        magnitude: parts.length,
      };
    });
  },
};
