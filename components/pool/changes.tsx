"use client";

import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { useServer } from "#components/servers/use-server.ts";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi, useApi } from "#components/ui/api.ts";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { DialogButton } from "#components/ui/dialog.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { InputField, Select } from "#components/ui/field.tsx";
import { formatTime, useTimeZone } from "#components/ui/local-time.tsx";
import { Failure } from "#components/ui/status.tsx";
import { type Change, DEFAULT_COMPARED_SECONDS, LONGEST_COMPARED_SECONDS } from "#lib/model/change.ts";
import { formatDuration } from "#lib/model/format.ts";
import { BeforeAfter } from "./before-after.tsx";

const PARSERS = { change: parseAsString, seconds: parseAsInteger.withDefault(DEFAULT_COMPARED_SECONDS) };
const SPANS = [60, DEFAULT_COMPARED_SECONDS, LONGEST_COMPARED_SECONDS];

function MarkChange({ onMark }: { onMark: (change: { note?: string; at?: number }) => Promise<unknown> }) {
  return (
    <DialogButton label="Mark a change" variant="primary" className="sm:ml-auto">
      {(close) => (
        <ActionForm
          label="Mark it"
          action={({ note, at }) => onMark({ note, at: at ? new Date(at).getTime() : undefined }).then(close)}
        >
          <InputField
            label="What changed"
            name="note"
            required
            maxLength={200}
            placeholder="checkout: maxIdle from 8 to 150"
          />
          <InputField
            label="When"
            hint="In your own time zone. Empty means now."
            name="at"
            type="datetime-local"
            step={1}
          />
        </ActionForm>
      )}
    </DialogButton>
  );
}

/** Marks the moment of a change, and compares the server before and after it. */
export function Changes() {
  const path = `/api/servers/${useServer().server.id}/changes`;
  const { data, error, mutate } = useApi<{ changes: Change[] }>(path);
  const [{ change, seconds }, choose] = useQueryStates(PARSERS);
  const timeZone = useTimeZone();
  const shown = change ?? data?.changes[0]?.id;

  async function show(id: string | null) {
    await mutate();
    await choose({ change: id });
  }
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {shown && (
          <>
            <Select
              label="Change"
              className="sm:max-w-md"
              value={shown}
              options={
                data?.changes.map(
                  ({ id, at, note }) => [id, `${formatTime(at, "dayAndSecond", timeZone)}: ${note}`] as const,
                ) ?? []
              }
              onPick={(id) => choose({ change: id })}
            />
            <Select
              label="Time compared"
              value={seconds}
              options={new Map([...SPANS, seconds].map((span) => [span, `${formatDuration(span)} each side`]))}
              onPick={(span) => choose({ seconds: Number(span) })}
            />
            <ConfirmButton
              label="Remove"
              action={() => callApi(`${path}/${encodeURIComponent(shown)}`, "DELETE").then(() => show(null))}
            >
              This removes the mark. The server's history stays.
            </ConfirmButton>
          </>
        )}
        <MarkChange onMark={async (marked) => show((await callApi<Change>(path, "POST", marked)).id)} />
      </div>
      <Failure error={error} />
      {shown && <BeforeAfter key={shown} path={`${path}/${encodeURIComponent(shown)}?seconds=${seconds}`} />}
      {data && !shown && (
        <EmptyState title="No change is marked">
          Mark the moment that new settings went out, now or afterwards. Poolglass compares churn, CPU, open connections
          and rejections before and after it.
        </EmptyState>
      )}
    </>
  );
}
