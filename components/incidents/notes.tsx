"use client";

import { useRouter } from "next/navigation";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import type { Incident } from "#lib/model/incident.ts";

export function Notes({ incident: { id, notes }, canWrite }: { incident: Incident; canWrite: boolean }) {
  const router = useRouter();
  if (notes.length === 0 && !canWrite) return null;
  const add = (fields: object) => callApi(`/api/incidents/${id}/notes`, "POST", fields).then(() => router.refresh());
  return (
    <Card title="Notes" className={notes.length === 0 ? "print:hidden" : undefined}>
      <ul className="mb-3 flex flex-col gap-3 last:mb-0 empty:hidden">
        {notes.map(({ at, author, text }) => (
          <li key={at} className="wrap-anywhere">
            <p className="text-muted text-xs">
              {author} · <LocalTime at={at} style="dayAndMinute" />
            </p>
            <p className="whitespace-pre-wrap">{text}</p>
          </li>
        ))}
      </ul>
      {canWrite && (
        <div className="print:hidden">
          <ActionForm key={notes.length} label="Add note" action={add}>
            <textarea
              aria-label="Note"
              name="text"
              required
              maxLength={10_000}
              rows={2}
              placeholder="What was tried, and what it did"
              className="rounded-lg border border-control bg-surface p-2.5 placeholder:text-muted"
            />
          </ActionForm>
        </div>
      )}
    </Card>
  );
}
