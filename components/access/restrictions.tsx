"use client";

import { useState } from "react";
import { useServer } from "#components/servers/use-server.ts";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";
import { StatusIcon } from "#components/ui/status.tsx";
import type { Ability } from "#lib/model/acl.ts";

function Abilities() {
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
            <li key={feature} className="flex gap-3">
              <StatusIcon tone={why ? "unknown" : "fine"} />
              <p>
                {feature} <span className="text-muted">{why ? `${command}: ${why}` : command}</span>
              </p>
            </li>
          ))}
        </ul>
      </ActionForm>
    </Card>
  );
}

const LAZYFREE = { lazyDelete: "lazyfree-lazy-user-del", lazyExpire: "lazyfree-lazy-expire" } as const;

function Declarations() {
  const { server } = useServer();
  const { declared } = server.options;
  // Each field holds a number, true or false as JSON does, or nothing.
  const save = (fields: Record<string, string>) =>
    callApi(`/api/servers/${server.id}`, "PATCH", {
      declared: Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, JSON.parse(text || "null")])),
    });
  return (
    <Card title="Its configuration" hint="For when CONFIG GET is blocked. What the server itself says comes first.">
      <ActionForm label="Save configuration" doneLabel="Saved" action={save}>
        <InputField
          label="timeout, in seconds"
          name="timeoutSeconds"
          inputMode="numeric"
          pattern="0|[1-9]\d*"
          placeholder="Unknown"
          defaultValue={declared.timeoutSeconds ?? ""}
        />
        {Object.entries(LAZYFREE).map(([name, label]) => (
          <SelectField
            key={name}
            label={label}
            name={name}
            defaultValue={String(declared[name as keyof typeof LAZYFREE] ?? "")}
          >
            <option value="">Unknown</option>
            <option value="true">yes</option>
            <option value="false">no</option>
          </SelectField>
        ))}
      </ActionForm>
    </Card>
  );
}

export const Restrictions = () => (
  <>
    <Abilities />
    <Declarations />
  </>
);
