"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { withRange } from "#components/charts/range.ts";
import { useRangeChoice } from "#components/charts/range-picker.tsx";
import { useServer } from "#components/servers/use-server.ts";
import { controlClass } from "#components/ui/field.tsx";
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
  const option = (value: PoolStart["subject"], text: string) => (
    <option key={withSubject(value)} value={withSubject(value)}>
      {text}
    </option>
  );
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        {hosts.length + pools.length > 0 && (
          <select
            aria-label="Whose pool"
            className={`${controlClass} max-w-full`}
            value={withSubject(subject)}
            onChange={(event) => router.push(withRange(path + event.target.value, choice))}
          >
            {pools.map((pool) => option({ pool: pool.id }, poolLabel(pool)))}
            {hosts.map(({ host, open }) => option({ host }, `${host}, ${formatCount(open, "connection")}`))}
          </select>
        )}
        <p className="min-w-0 grow basis-80 text-muted">
          Filled in from this server. Check each <BasisBadge basis="guess" /> before you rely on the answer
          {prefill.holdMs?.basis === "guess" && (
            <>
              , the hold time above all: only{" "}
              <Link prefetch={false} className="link" href={`${path}/usage`}>
                the application can report it
              </Link>
            </>
          )}
          .
        </p>
      </div>
      <PoolCalculator prefill={prefill} />
    </>
  );
}
