"use client";

import { useRouter } from "next/navigation";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { InputField } from "#components/ui/field.tsx";
import { useServer } from "./use-server.ts";

export function ServerSettings() {
  const { server } = useServer();
  const router = useRouter();
  const path = `/api/servers/${server.id}`;
  return (
    <div className="flex max-w-3xl flex-col gap-4">
      <Card title="Name" hint="To change the password, add the same address again: its history stays.">
        <ActionForm label="Rename" doneLabel="Renamed" action={(fields) => callApi(path, "PATCH", fields)}>
          <InputField label="Name" name="name" required maxLength={200} defaultValue={server.name} />
        </ActionForm>
      </Card>
      <Card title="Stop watching" hint="Its history is deleted. Saved incidents and their links stay.">
        <ConfirmButton label="Remove server" action={() => callApi(path, "DELETE").then(() => router.push("/"))}>
          Stop watching {server.name} and delete its history? This cannot be undone.
        </ConfirmButton>
      </Card>
    </div>
  );
}
