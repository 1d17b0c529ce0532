"use client";

import { useState } from "react";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { buttonClass } from "#components/ui/button.tsx";
import { CheckboxField, InputField } from "#components/ui/field.tsx";
import { ShownOnce } from "#components/ui/shown-once.tsx";
import { DEFAULT_SHARE_DAYS } from "#lib/model/incident.ts";
import { ShareList, useShares } from "./share-list.tsx";

export function SharePanel({ id }: { id: string }) {
  const path = `/api/incidents/${id}/shares`;
  const { mutate } = useShares(path);
  const [url, setUrl] = useState<string>();
  const [masksAddresses, setMasksAddresses] = useState(false);

  async function create({ days }: Record<string, string>) {
    setUrl((await callApi<{ url: string }>(path, "POST", { days: Number(days), masksAddresses })).url);
    await mutate();
  }
  const preview = (
    <a
      className={buttonClass()}
      target="_blank"
      rel="noreferrer"
      href={`/incidents/${id}/preview${masksAddresses ? "?masksAddresses=true" : ""}`}
    >
      Preview
    </a>
  );
  return (
    <div className="flex flex-col gap-4">
      <p className="text-muted">
        A link opens this incident and its notes, read-only, and nothing else. Ids inside key names are always masked.
      </p>
      <ActionForm action={create} label="Create link" aside={preview}>
        <InputField
          label="Days until it expires"
          name="days"
          type="number"
          min={1}
          max={3650}
          required
          defaultValue={DEFAULT_SHARE_DAYS}
        />
        <CheckboxField
          label="Mask addresses too"
          hint="Each becomes a stand-in such as host-3fa9c2. Service labels and client names stay."
          onChange={(event) => setMasksAddresses(event.target.checked)}
        />
      </ActionForm>
      {url && <ShownOnce label="Share link" secret={url} />}
      <ShareList path={path} />
    </div>
  );
}
