"use client";

import { useApi } from "#components/ui/api.ts";
import { TimedList } from "#components/ui/timed-list.tsx";
import type { AuditEntry } from "#lib/model/team.ts";

export function AuditLog({ serverId }: { serverId?: string }) {
  const { data } = useApi<{ entries: AuditEntry[] }>(`/api/audit${serverId ? `?serverId=${serverId}` : ""}`, {
    everyMs: 3000,
  });
  if (data?.entries.length === 0) return <p className="text-muted">Nothing has been changed yet.</p>;
  return (
    <TimedList
      label="Audit log"
      entries={data?.entries.map(({ at, actor, detail }) => ({ at, text: `${actor}: ${detail}` })) ?? []}
    />
  );
}
