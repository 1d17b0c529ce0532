"use client";

import { useServer } from "#components/servers/use-server.ts";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { InputField, SelectField } from "#components/ui/field.tsx";

const LAZYFREE = { lazyDelete: "lazyfree-lazy-user-del", lazyExpire: "lazyfree-lazy-expire" } as const;

export function Declarations() {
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
            options={Object.entries({ "": "Unknown", true: "yes", false: "no" })}
          />
        ))}
      </ActionForm>
    </Card>
  );
}
