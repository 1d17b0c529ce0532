"use client";

import { useDeferredValue, useMemo, useState } from "react";
import { ConnectionsView } from "#components/connections/connections-view.tsx";
import { VerdictList } from "#components/findings/verdict-list.tsx";
import { SaveIncident } from "#components/incidents/save-incident.tsx";
import { PoolConfigReview } from "#components/pool/pool-config-review.tsx";
import { callApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { Disclosure } from "#components/ui/disclosure.tsx";
import { Scroller } from "#components/ui/scroller.tsx";
import { Failure, Notice } from "#components/ui/status.tsx";
import { type Diagnosis, describePaste, diagnose, pasteTooLarge, type ReplyDiagnosis } from "#lib/findings/diagnose.ts";
import { isUserError } from "#lib/model/errors.ts";
import { PasteBox } from "./paste-box.tsx";
import { WhatToPaste } from "./what-to-paste.tsx";

function attempt(text: string): Diagnosis | Error | null {
  try {
    return text.trim() ? diagnose(text) : null;
  } catch (error) {
    if (isUserError(error)) return error;
    throw error;
  }
}

function SkippedLines({ skipped, skippedLines }: ReplyDiagnosis) {
  return (
    <Disclosure title={`Show the ${skippedLines > skipped.length ? `first ${skipped.length} ` : ""}skipped lines`}>
      <Scroller className="max-h-48 rounded-lg bg-sunken p-3 text-xs">
        <pre>{skipped.map(({ number, text }) => `${String(number).padStart(5)}  ${text}`).join("\n")}</pre>
      </Scroller>
    </Disclosure>
  );
}

function Result({ diagnosis, text }: { diagnosis: Diagnosis; text: string }) {
  const save = (title: string) =>
    callApi<{ id: string }>(`/api/incidents/pasted?${new URLSearchParams({ title })}`, "POST", new Blob([text]));
  if (diagnosis.kind === "pool-config") {
    return (
      <Card>
        <PoolConfigReview config={diagnosis} />
      </Card>
    );
  }
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h2 className="font-semibold text-base">{describePaste(diagnosis)}</h2>
        <SaveIncident findings={diagnosis.findings} where="in pasted text" save={save} />
      </div>
      {diagnosis.skippedLines > 0 && <SkippedLines {...diagnosis} />}
      {diagnosis.notes.map((note) => (
        <Notice key={note} tone="info">
          {note}
        </Notice>
      ))}
      <VerdictList label="Verdicts" findings={diagnosis.findings} checks={diagnosis.checks} />
      {diagnosis.list && <ConnectionsView list={diagnosis.list} />}
    </>
  );
}

export function Diagnose() {
  // Null stands for a file that is too large to read.
  const [typed, setTyped] = useState<string | null>("");
  const text = useDeferredValue(typed);
  const outcome = useMemo(() => (text === null ? pasteTooLarge() : attempt(text)), [text]);
  return (
    <>
      <PasteBox text={typed ?? ""} onText={setTyped} onTooLarge={() => setTyped(null)} />
      {outcome === null && <WhatToPaste onText={setTyped} />}
      {outcome instanceof Error ? (
        <Failure error={outcome} />
      ) : (
        outcome && <Result diagnosis={outcome} text={text ?? ""} />
      )}
    </>
  );
}
