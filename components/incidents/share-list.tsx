"use client";

import { useIsAdmin } from "#components/auth/actor.tsx";
import { callApi, useApi } from "#components/ui/api.ts";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Row, RowList } from "#components/ui/row-list.tsx";
import type { Share } from "#lib/model/incident.ts";

export const useShares = (path: string) => useApi<{ shares: (Share & { title: string })[] }>(path);

export function ShareList({ path }: { path: string }) {
  const { data, mutate } = useShares(path);
  const isAdmin = useIsAdmin();
  if (data?.shares.length === 0) return <p className="text-muted">No link is open.</p>;
  return (
    <RowList label="Links">
      {data?.shares.map(({ id, incidentId, title, createdAt, expiresAt, masksAddresses }) => (
        <Row
          key={id}
          title={title}
          detail={
            <>
              made <LocalTime at={createdAt} style="dayAndMinute" />, expires <LocalTime at={expiresAt} style="day" />
              {masksAddresses && ", addresses masked"}
            </>
          }
          actions={
            isAdmin
              ? { Revoke: () => callApi(`/api/incidents/${incidentId}/shares/${id}`, "DELETE").then(() => mutate()) }
              : {}
          }
        />
      ))}
    </RowList>
  );
}
