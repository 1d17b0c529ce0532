"use client";

import { useRouter } from "next/navigation";
import { withRange } from "#components/charts/range.ts";
import { useRangeChoice } from "#components/charts/use-range-choice.ts";
import { useServer } from "#components/servers/use-server.ts";
import { Select } from "#components/ui/field.tsx";
import { Link } from "#components/ui/link.tsx";
import { formatCount } from "#lib/model/format.ts";
import { poolLabel } from "#lib/model/pool-usage.ts";
import type { PoolStart } from "#lib/pool/starting-point.ts";
import { BasisBadge } from "./basis-badge.tsx";
import { PoolCalculator } from "./pool-calculator.tsx";
import { withSubject } from "./subject.ts";

/** The lab, filled in from a server, with a choice of whose pool it is. */
export function ServerLab({ prefill, subject, hosts, pools }: PoolStart) {
  const path = `/servers/${useServer().server.id}/pool`;
  const { choice } = useRangeChoice();
  const router = useRouter();
  const options = [
    ...pools.map((pool) => [withSubject({ pool: pool.id }), poolLabel(pool)] as const),
    ...hosts.map(({ host, open }) => [withSubject({ host }), `${host}, ${formatCount(open, "connection")}`] as const),
  ];
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        {options.length > 0 && (
          <Select
            label="Whose pool"
            value={withSubject(subject)}
            options={options}
            onPick={(query) => router.push(withRange(path + query, choice))}
          />
        )}
        <p className="min-w-0 grow basis-80 text-muted">
          Filled in from this server. Check each <BasisBadge basis="guess" /> before you rely on the answer
          {prefill.holdMs?.basis === "guess" && (
            <>
              , the hold time above all: only <Link href={`${path}/usage`}>the application can report it</Link>
            </>
          )}
          .
        </p>
      </div>
      <PoolCalculator prefill={prefill} />
    </>
  );
}
