import { Link } from "#components/ui/link.tsx";
import type { Finding } from "#lib/model/finding.ts";
import type { KeyRef } from "#lib/model/keys.ts";

export const keysPage = (serverId: string) => `/servers/${serverId}/keys`;
export const keysApi = (serverId: string) => `/api${keysPage(serverId)}`;

export const queryOf = ({ db, key }: KeyRef) => new URLSearchParams({ db: String(db), key });

export const inspectorPage = (serverId: string, ref: KeyRef) => `${keysPage(serverId)}/inspector?${queryOf(ref)}`;

export const KEY_TEXT = "font-mono text-xs";

/** A name, as a link to the inspector where there is a server to ask. */
export function KeyName({ serverId, db, name }: { serverId: string | undefined; db: number; name: string }) {
  const text = (
    <span title={name} className={KEY_TEXT}>
      {name || '""'}
    </span>
  );
  if (!serverId) return text;
  return <Link href={inspectorPage(serverId, { db, key: name })}>{text}</Link>;
}

export const isKeyFinding = ({ rule }: Finding) => rule === "big-key" || rule === "watched-key";

export function KeyFindingLinks({ serverId, finding }: { serverId: string; finding: Finding }) {
  const isWatched = finding.rule === "watched-key";
  return (
    <Link href={keysPage(serverId) + (isWatched ? "/watches" : "")}>
      {isWatched ? "See the watches" : "See the big keys"}
    </Link>
  );
}
