"use client";

import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { asNumbers, NumberFields } from "#components/ui/number-fields.tsx";
import type { Settings } from "#lib/model/settings.ts";

const WORDING = {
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
  maxDatabaseGb: { label: "Database cap, in GB", hint: "Client lists are pruned first, and saved incidents never." },
};

export function SettingsForm({ settings }: { settings: Settings }) {
  return (
    <ActionForm
      label="Save"
      doneLabel="Saved"
      action={(fields) => callApi("/api/settings", "PATCH", asNumbers(fields))}
    >
      <NumberFields wording={WORDING} values={settings} />
    </ActionForm>
  );
}
