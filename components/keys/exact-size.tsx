import { useState } from "react";
import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { CheckboxField } from "#components/ui/field.tsx";
import { Figures } from "#components/ui/figures.tsx";
import { Notice } from "#components/ui/status.tsx";
import { exactMeasureMs } from "#lib/keys/harm.ts";
import { formatMilliseconds, formatNumber } from "#lib/model/format.ts";
import type { ExactSize, Key } from "#lib/model/keys.ts";
import { keysApi } from "./links.tsx";

const bytesText = (bytes: number | null) => (bytes === null ? "unknown" : `${formatNumber(bytes)} bytes`);

export function ExactSizeCard({
  serverId,
  subject,
  replica,
}: {
  serverId: string;
  subject: Key;
  replica: string | null;
}) {
  const [size, setSize] = useState<ExactSize>();
  const costMs = exactMeasureMs(subject);
  const cost = costMs < 1 ? "under 1 ms" : `about ${formatMilliseconds(costMs)}`;
  async function measure(fields: Record<string, string>) {
    const { db, key } = subject;
    setSize(
      await callApi<ExactSize>(`${keysApi(serverId)}/exact`, "POST", { db, key, onPrimary: "onPrimary" in fields }),
    );
  }
  return (
    <Card
      title="Exact size"
      hint={`MEMORY USAGE with SAMPLES 0 and DEBUG OBJECT each walk the whole value. They would block ${replica ? `the replica ${replica}` : "this server"} for ${cost}.`}
    >
      <ActionForm label="Measure exactly" pendingLabel="Measuring…" action={measure}>
        {replica && (
          <CheckboxField
            name="onPrimary"
            label="Ask the primary instead"
            hint="Its clients wait meanwhile. Use this if the replica cannot be reached."
          />
        )}
      </ActionForm>
      {size && (
        <div className="mt-4 flex flex-col gap-3">
          <Figures
            figures={{
              "Exact memory": bytesText(size.bytes),
              "Serialized length": bytesText(size.serializedBytes),
              "Measured on": size.address,
              Took: formatMilliseconds(size.tookMs),
            }}
          />
          {size.notes.map((note) => (
            <Notice key={note} tone="unknown">
              {note}
            </Notice>
          ))}
        </div>
      )}
    </Card>
  );
}
