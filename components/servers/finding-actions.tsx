"use client";

import Link from "next/link";
import type { SeenFinding } from "#lib/model/finding.ts";
import { useServer } from "./use-server.ts";

const POOL_RULES = new Set(["connection-churn", "idle-connections", "pool-ceiling", "near-maxclients"]);

/** Where to go from a finding. One that has passed opens the connections as they were. */
export function FindingActions({ finding, isOpen }: { finding: SeenFinding; isOpen: boolean }) {
  const { server } = useServer();
  const { host, rule, lastSeen } = finding;
  const linkTo = (page: string, query: object) => ({
    pathname: `/servers/${server.id}/${page}`,
    query: { ...(host && { host }), ...query },
  });
  return (
    <>
      <Link prefetch={false} className="link" href={linkTo("connections", isOpen ? {} : { at: lastSeen })}>
        See the connections
      </Link>
      {POOL_RULES.has(rule) && (
        <Link prefetch={false} className="link" href={linkTo("pool", {})}>
          Size the pool
        </Link>
      )}
    </>
  );
}
