"use client";

import { AdminOnly } from "#components/auth/actor.tsx";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi, useAction } from "#components/ui/api.ts";
import { Button } from "#components/ui/button.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { SelectField } from "#components/ui/field.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { type Finding, fingerprintOf } from "#lib/model/finding.ts";
import { useServer } from "./use-server.ts";

const DURATIONS = { 60: "1 hour", 480: "8 hours", 1440: "1 day", 10080: "7 days", 43200: "30 days" };

function useMute() {
  const { server } = useServer();
  return ({ rule, host, key, group }: Finding, minutes: number) =>
    callApi(`/api/servers/${server.id}/mutes`, "POST", { rule, host, key, group, minutes });
}

export function MuteButton({ finding }: { finding: Finding }) {
  const mute = useMute();
  return (
    <DialogButton label="Mute" title="Mute this finding" variant="link">
      {(close) => (
        <ActionForm label="Mute" action={({ minutes }) => mute(finding, Number(minutes)).then(close)}>
          <SelectField
            label="For"
            name="minutes"
            hint="It is still recorded, and the same problem on another host still shows."
            options={Object.entries(DURATIONS)}
          />
        </ActionForm>
      )}
    </DialogButton>
  );
}

export function MutedFindings() {
  const { node } = useServer();
  const mute = useMute();
  const { run, error } = useAction();
  return (
    <ul aria-label="Muted findings" className="flex flex-col gap-1 px-4 text-muted empty:hidden">
      {node.muted.map((finding) => (
        <li key={fingerprintOf(finding)} className="wrap-anywhere">
          Muted until <LocalTime at={finding.until} style="dayAndMinute" />: {finding.summary}{" "}
          <AdminOnly>
            <Button variant="link" onClick={() => run(() => mute(finding, 0))}>
              Unmute
            </Button>
          </AdminOnly>
        </li>
      ))}
      {error && <li className="text-critical">{error}</li>}
    </ul>
  );
}
