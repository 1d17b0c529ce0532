import { isInTransaction } from "#lib/connections/spells.ts";
import type { Client } from "#lib/model/client.ts";
import { formatCount, formatDuration, formatNumber } from "#lib/model/format.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import { culpritsAmong, identify } from "./culprits.ts";
import { type Evidence, fine, type Rule, spellOf, unknown } from "./rule.ts";

/** A connection that is lent out again inside MULTI is never idle, but its queue grows from list to list. */
function stuckSeconds(client: Client, evidence: Evidence): number {
  const spell = spellOf(client, evidence);
  return Math.max(client.idle, spell && spell.lists >= 3 ? spell.seconds : 0);
}

export const stuckTransaction: Rule = {
  name: "stuck-transaction",
  readsOnlyClients: true,
  check(evidence) {
    const { clients, thresholds, book } = evidence;
    if (!clients) return unknown(`Stuck transactions are unknown. ${evidence.clientsProblem}`);
    const secondsOf = (client: Client) => stuckSeconds(client, evidence);
    const stuck = clients.clients.filter(
      (client) => isInTransaction(client) && secondsOf(client) >= thresholds.transactionSeconds,
    );
    if (stuck.length === 0) return fine("No connection is stuck inside MULTI.");
    return culpritsAmong(stuck, book).map(({ name, about, parts }) => {
      const longest = maxBy(parts, secondsOf) as Client;
      const verb = parts.length > 1 ? "have been inside MULTI for up to" : "has been inside MULTI for";
      return {
        severity: "warning",
        summary: `${formatCount(parts.length, "connection")} from ${name} ${verb} ${formatDuration(secondsOf(longest))}.`,
        ...about,
        evidence: [
          { label: "Commands queued", value: formatNumber(sumOf(parts, ({ queued }) => Math.max(0, queued))) },
          ...identify(longest),
        ],
        fix: "Send DISCARD on every error path, or destroy the connection instead of returning it. Until then, whoever borrows it gets QUEUED for a reply.",
        magnitude: parts.length,
      };
    });
  },
};
