import { useState } from "react";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi, useApi } from "#components/ui/api.ts";
import { CodeBlock } from "#components/ui/code-block.tsx";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { ShownOnce } from "#components/ui/shown-once.tsx";

const EXAMPLE = { service: "checkout", host: "10.0.0.5", active: 3, idle: 5, waiting: 0, created: 8, meanHoldMs: 1.2 };

/** Makes and revokes the token with which applications report. */
export function ReportingSetup({ path }: { path: string }) {
  const { data, mutate } = useApi<{ createdAt: number | null }>(path);
  const [token, setToken] = useState<string>();
  async function change(method: "POST" | "DELETE") {
    setToken((await callApi<{ token?: string }>(path, method)).token);
    await mutate();
  }
  return (
    <div className="flex flex-col gap-3">
      <p className="text-muted">
        Have each process send its pool's figures every 10 seconds. The token can report for this server, and can do
        nothing else. docs/pool-usage.md has every field and a JedisPool example.
      </p>
      <CodeBlock>{`curl ${location.origin}/api/pool-usage \\\n  -H "Authorization: Bearer $TOKEN" \\\n  -d '${JSON.stringify(EXAMPLE)}'`}</CodeBlock>
      {token && <ShownOnce label="Reporting token" secret={token} />}
      {data?.createdAt === null && <ActionForm action={() => change("POST")} label="Create token" />}
      {data?.createdAt && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <p className="text-muted">
            A token was made on <LocalTime at={data.createdAt} style="dayAndMinute" />.
          </p>
          <ConfirmButton label="Revoke token" action={() => change("DELETE")}>
            Applications that use it can no longer report. You can then create another.
          </ConfirmButton>
        </div>
      )}
    </div>
  );
}
