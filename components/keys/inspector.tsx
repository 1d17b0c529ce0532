"use client";

import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { mutate } from "swr";
import { SlowLog } from "#components/history/slow-log.tsx";
import { useServer } from "#components/servers/use-server.ts";
import { ActionForm } from "#components/ui/action-form.tsx";
import { useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { EmptyState } from "#components/ui/empty-state.tsx";
import { Figures } from "#components/ui/figures.tsx";
import { Link } from "#components/ui/link.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Failure, Notice } from "#components/ui/status.tsx";
import type { KeyFinding } from "#lib/keys/harm.ts";
import { formatLength, formatTtl } from "#lib/keys/key-types.ts";
import { shortName } from "#lib/keys/name.ts";
import { suggestWatch } from "#lib/keys/suggest-watch.ts";
import { formatBytes } from "#lib/model/format.ts";
import type { Inspection, KeyRef } from "#lib/model/keys.ts";
import { ExactSizeCard } from "./exact-size.tsx";
import { KeyFindings } from "./key-findings.tsx";
import { KeyPast } from "./key-past.tsx";
import { keysApi, keysPage, queryOf } from "./links.tsx";
import { WatchButton } from "./watch-button.tsx";
import { KeyFields } from "./watch-forms.tsx";

type Judged = Inspection & { finding: KeyFinding | null };

const pathOf = (serverId: string, subject: KeyRef) => `${keysApi(serverId)}/inspect?${queryOf(subject)}`;

function Inspected({ serverId, subject }: { serverId: string; subject: KeyRef }) {
  const { data, error } = useApi<Judged>(pathOf(serverId, subject));
  if (error) return <Failure error={error} />;
  if (!data) return null;
  const { key, at, finding, slowCommands, wasTouched } = data;
  const touched = wasTouched ? " Reading its length counted as a use, so it is now less likely to be evicted." : "";
  return (
    <>
      {key ? (
        <Card
          className="wrap-anywhere"
          title={shortName(key.key) || '""'}
          hint={
            <>
              As of <LocalTime at={at} />. Memory is estimated from up to 1,000 elements.{touched}
            </>
          }
          actions={<WatchButton serverId={serverId} watch={suggestWatch(key, data.limits)} />}
        >
          <Figures
            figures={{
              Type: key.type,
              Encoding: key.encoding ?? "unknown",
              Length: formatLength(key),
              Memory: key.bytes > 0 ? formatBytes(key.bytes) : "unknown",
              TTL: formatTtl(key, at),
            }}
          />
        </Card>
      ) : (
        <Notice tone="info">
          Database {subject.db} has no key {shortName(subject.key)} now.
        </Notice>
      )}
      {finding && <KeyFindings findings={[finding]} />}
      <KeyPast serverId={serverId} subject={subject} sightings={data.sightings} />
      {slowCommands.length > 0 ? (
        <SlowLog commands={slowCommands} />
      ) : (
        <Card title="Slow log">
          <p className="text-muted">No entry of the last day names this key.</p>
        </Card>
      )}
      {key && <ExactSizeCard serverId={serverId} subject={key} replica={data.replica} />}
    </>
  );
}

const SUBJECT = { key: parseAsString, db: parseAsInteger.withDefault(0) };

export function Inspector() {
  const { server } = useServer();
  const [{ key, db }, setSubject] = useQueryStates(SUBJECT, { history: "push" });
  async function inspect(fields: Record<string, string>) {
    const subject = { key: fields.key ?? "", db: Number(fields.db) };
    await (subject.key === key && subject.db === db ? mutate(pathOf(server.id, subject)) : setSubject(subject));
  }
  return (
    <div key={`${db} ${key}`} className="contents">
      <Card>
        <ActionForm
          label="Inspect"
          action={inspect}
          aside={<span className="text-muted">Its value is never read.</span>}
        >
          <KeyFields label="Key" db={db} name={key ?? ""} />
        </ActionForm>
      </Card>
      {key === null ? (
        <EmptyState title="Look one key up by its name">
          You get its size, its harm and its fix, how it has grown, and the slow commands that named it. To find which
          keys are big, <Link href={keysPage(server.id)}>run a scan</Link>.
        </EmptyState>
      ) : (
        <Inspected serverId={server.id} subject={{ db, key }} />
      )}
    </div>
  );
}
