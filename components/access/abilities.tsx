"use client";

import { useState } from "react";
import { useServer } from "#components/servers/use-server.ts";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { StatusItem } from "#components/ui/status.tsx";
import type { Ability } from "#lib/model/acl.ts";

export function Abilities() {
  const { server, node } = useServer();
  const [abilities, setAbilities] = useState<Ability[]>([]);
  const run = async () =>
    setAbilities(
      (await callApi<{ abilities: Ability[] }>(`/api/servers/${server.id}/abilities?node=${node.id}`, "POST"))
        .abilities,
    );
  return (
    <Card
      title="What this server allows"
      hint="Each command is tried once, in a form that does nothing. A blocked one costs only its own feature."
    >
      <ActionForm label="Try them" action={run}>
        <ul aria-label="Abilities" className="flex flex-col gap-1.5 empty:hidden">
          {abilities.map(({ feature, command, why }) => (
            <StatusItem key={feature} tone={why ? "unknown" : "fine"}>
              {feature} <span className="text-muted">{why ? `${command}: ${why}` : command}</span>
            </StatusItem>
          ))}
        </ul>
      </ActionForm>
    </Card>
  );
}
