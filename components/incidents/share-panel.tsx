"use client";

import { useState } from "react";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi, useAction, useApi } from "#components/ui/api.ts";
import { CopyButton } from "#components/ui/copy-button.tsx";
import { controlClass, InputField } from "#components/ui/field.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Notice } from "#components/ui/status.tsx";
import { DEFAULT_SHARE_DAYS, type Share } from "#lib/model/incident.ts";

export function SharePanel({ path }: { path: string }) {
  const { data, mutate } = useApi<{ shares: Share[] }>(path);
  const [created, setCreated] = useState<Share & { url: string }>();
  const { run, error } = useAction();

  async function create({ days }: Record<string, string>) {
    setCreated(await callApi(path, "POST", { days: Number(days) }));
    await mutate();
  }
  const revoke = (id: string) => run(() => callApi(`${path}/${id}`, "DELETE").then(() => mutate()));

  return (
    <div className="flex flex-col gap-4">
      <p className="text-muted">
        Anyone with the link can read this incident, and nothing else, without signing in. Ids inside key names are
        masked; addresses and client names are shown.
      </p>
      <ActionForm action={create} label="Create link">
        <InputField
          label="Days until it expires"
          name="days"
          type="number"
          min={1}
          max={3650}
          required
          defaultValue={DEFAULT_SHARE_DAYS}
        />
      </ActionForm>
      {error && <Notice tone="critical">{error}</Notice>}
      <ul aria-label="Links" className="flex flex-col gap-3 empty:hidden">
        {data?.shares.map(({ id, createdAt, expiresAt }) => (
          <li key={id} className="flex flex-col gap-2 border-t pt-3">
            <div className="flex justify-between gap-3">
              <span>
                Made <LocalTime at={createdAt} style="dayAndMinute" />, expires <LocalTime at={expiresAt} style="day" />
              </span>
              <button type="button" className="link text-critical" onClick={() => revoke(id)}>
                Revoke
              </button>
            </div>
            {created?.id === id && (
              <>
                <div className="flex gap-2">
                  <input
                    aria-label="Share link"
                    readOnly
                    value={created.url}
                    onFocus={(event) => event.target.select()}
                    className={`${controlClass} grow`}
                  />
                  <CopyButton text={created.url} />
                </div>
                <p className="text-muted text-xs">Copy it now: Poolglass keeps only its hash.</p>
              </>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
