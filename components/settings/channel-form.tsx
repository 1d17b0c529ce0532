"use client";

import { useState } from "react";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { CheckboxField, InputField, SelectField } from "#components/ui/field.tsx";
import { ShownOnce } from "#components/ui/shown-once.tsx";
import type { Channel } from "#lib/model/alert.ts";

export const KINDS: Record<Channel["kind"], { name: string; url: string; example: string }> = {
  slack: { name: "Slack", url: "Incoming webhook URL", example: "https://hooks.slack.com/services/…" },
  webhook: { name: "Webhook", url: "Webhook URL", example: "https://example.com/hooks/poolglass" },
  email: { name: "Email", url: "SMTP server URL", example: "smtp://user:password@mail.example.com:587" },
  alertmanager: { name: "Alertmanager", url: "Alertmanager URL", example: "http://alertmanager:9093" },
};

const SEVERITIES = { warning: "Warnings and worse", critical: "Critical only" };

export function ChannelForm({ servers, onAdded }: { servers: { id: string; name: string }[]; onAdded: () => unknown }) {
  const [kind, setKind] = useState<Channel["kind"]>("slack");
  const [isForAll, setIsForAll] = useState(true);
  const [secret, setSecret] = useState<string>();

  async function add({ name, leastSeverity, url, from, to, ...chosen }: Record<string, string>) {
    const destination = { kind, url: url?.trim(), from, to: to?.split(/[\s,;]+/).filter(Boolean) };
    const serverIds = isForAll ? null : Object.keys(chosen);
    const body = { name, leastSeverity, serverIds, destination };
    setSecret((await callApi<{ signingSecret?: string }>("/api/channels", "POST", body)).signingSecret);
    await onAdded();
  }
  return (
    <ActionForm label="Add channel" doneLabel="Added" action={add}>
      <div className="grid gap-4 sm:grid-cols-3">
        <SelectField
          label="Kind"
          value={kind}
          options={Object.entries(KINDS).map(([value, { name }]) => [value, name] as const)}
          onPick={(value) => setKind(value as Channel["kind"])}
        />
        <InputField label="Channel name" name="name" required maxLength={100} placeholder="on-call" />
        <SelectField label="Severity" name="leastSeverity" options={Object.entries(SEVERITIES)} />
      </div>
      <InputField
        label={KINDS[kind].url}
        name="url"
        required
        autoComplete="off"
        placeholder={KINDS[kind].example}
        hint="It is stored encrypted, and not shown again."
      />
      {kind === "email" && (
        <div className="grid gap-4 sm:grid-cols-2">
          <InputField label="From" name="from" type="email" required />
          <InputField label="To" name="to" required hint="Separate several with commas." />
        </div>
      )}
      <CheckboxField
        label="For every server"
        checked={isForAll}
        onChange={(event) => setIsForAll(event.target.checked)}
      />
      <fieldset aria-label="Servers" className="grid max-h-48 gap-2 overflow-y-auto pl-6 empty:hidden sm:grid-cols-2">
        {!isForAll && servers.map(({ id, name }) => <CheckboxField key={id} name={id} label={name} />)}
      </fieldset>
      {secret && <ShownOnce label="Signing secret" secret={secret} />}
    </ActionForm>
  );
}
