"use client";

import { AdminOnly } from "#components/auth/actor.tsx";
import { isKeyFinding, KeyFindingLinks } from "#components/keys/links.tsx";
import { LabelButton } from "#components/labels/label-form.tsx";
import { Link } from "#components/ui/link.tsx";
import type { SeenFinding } from "#lib/model/finding.ts";
import { MuteButton } from "./mute.tsx";
import { useServer } from "./use-server.ts";

const POOL_RULES = new Set(["connection-churn", "pool-ceiling", "near-maxclients"]);
const NOT_ABOUT_CONNECTIONS = new Set(["slow-command", "memory-pressure", "cluster-memory-skew"]);

/** Where to go from a finding. One that has passed opens the connections as they were. */
export function FindingActions({ finding, isOpen }: { finding: SeenFinding; isOpen: boolean }) {
  const { server } = useServer();
  const { host, rule, firstSeen, lastSeen } = finding;
  const linkTo = (page: string, query: object) => ({
    pathname: `/servers/${server.id}/${page}`,
    query: { ...(host && { host }), ...query },
  });
  const view = {
    ...(!isOpen && { at: lastSeen }),
    ...(!host && { group: "host" }),
    // So that killing what is listed spares the host's working connections.
    ...(rule === "idle-connections" && { classes: "idle,never-used,pinged" }),
  };
  return (
    <>
      {isKeyFinding(finding) && <KeyFindingLinks serverId={server.id} finding={finding} />}
      {!NOT_ABOUT_CONNECTIONS.has(rule) && !isKeyFinding(finding) && (
        <Link href={linkTo("connections", view)}>See the connections</Link>
      )}
      {POOL_RULES.has(rule) && (
        <Link href={linkTo("pool", isOpen ? {} : { from: firstSeen, to: lastSeen })}>Size the pool</Link>
      )}
      {rule === "idle-connections" && <Link href="/pool?experiment=eviction#experiments">How eviction works</Link>}
      <AdminOnly>
        {isOpen && host && <LabelButton host={host} />}
        {isOpen && <MuteButton finding={finding} />}
      </AdminOnly>
    </>
  );
}
