"use client";

import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { CheckboxField } from "#components/ui/field.tsx";
import { NumberFields, type NumberFieldWording } from "#components/ui/number-fields.tsx";
import type { Settings } from "#lib/model/settings.ts";

const GROUPS = {
  history: {
    sampleSeconds: { label: "Seconds between samples", hint: "1, 2, 5 or 10. Above 1, short spikes can be missed." },
    detailSeconds: {
      label: "Seconds between client lists",
      hint: "Also the slow log and command statistics. Large servers are asked less often.",
    },
    sampleDays: { label: "Days to keep samples", hint: "At full resolution." },
    rollupDays: {
      label: "Days to keep rollups",
      hint: "Minimum, mean and peak by the minute. Also findings, events and client lists.",
    },
    clientListSeconds: {
      label: "Seconds between stored client lists",
      hint: "While a finding is new, every list is stored.",
    },
    thinAfterHours: { label: "Hours before client lists are thinned" },
    thinnedListMinutes: { label: "Minutes between thinned client lists" },
    maxDatabaseGb: { label: "Database cap, in GB", hint: "Client lists are pruned first, and incidents never." },
  },
  incidents: {
    autoIncidents: {
      label: "Record incidents automatically",
      hint: "A warning or worse opens one, with the five minutes before it.",
    },
    sharesNeedSignIn: { label: "Require sign-in for every share link" },
    incidentQuietSeconds: {
      label: "Quiet seconds before an incident closes",
      hint: "Trouble within this time belongs to the same one.",
    },
    autoIncidentMb: {
      label: "Cap on automatic incidents, in MB",
      hint: "The oldest go first, but never one that was shared or has a note.",
    },
    resolveAfterSeconds: { label: "Quiet seconds before an alert resolves" },
  },
} satisfies Record<string, Partial<Record<keyof Settings, NumberFieldWording>>>;

export function SettingsForm({ group, settings }: { group: keyof typeof GROUPS; settings: Settings }) {
  const entries = Object.entries(GROUPS[group]) as [keyof Settings, NumberFieldWording][];
  const { boolean: switches = [], number: numbers = [] } = Object.groupBy(entries, ([name]) => typeof settings[name]);

  function save(fields: Record<string, string>) {
    const given = entries.map(([name]) => [
      name,
      typeof settings[name] === "boolean" ? name in fields : Number(fields[name]),
    ]);
    return callApi("/api/settings", "PATCH", Object.fromEntries(given));
  }
  return (
    <ActionForm label="Save" doneLabel="Saved" action={save}>
      {switches.map(([name, wording]) => (
        <CheckboxField key={name} name={name} {...wording} defaultChecked={Boolean(settings[name])} />
      ))}
      <NumberFields
        wording={Object.fromEntries(numbers)}
        values={Object.fromEntries(numbers.map(([name]) => [name, Number(settings[name])]))}
      />
    </ActionForm>
  );
}
