import type { ReactNode } from "react";
import { buttonClass } from "#components/ui/button.tsx";
import { Link } from "#components/ui/link.tsx";
import { Notice } from "#components/ui/status.tsx";
import { Table } from "#components/ui/table.tsx";
import { optionName, POOL_CLIENTS, settingsOf } from "#lib/pool/clients.ts";
import type { PoolConfig } from "#lib/pool/config/read-config.ts";
import { formatSetting, pickSettings } from "#lib/pool/settings.ts";
import { PoolFindings } from "./pool-findings.tsx";

/** The settings in force, as the lab's inputs. */
export const labInputsOf = ({ client, defaults, settings, tuning }: PoolConfig) => ({
  client,
  ...pickSettings({ ...defaults, ...settings, ...tuning }, settingsOf(POOL_CLIENTS[client])),
});

/** What a pasted config says. `children` replace the link to the lab. */
export function PoolConfigReview({ config, children }: { config: PoolConfig; children?: ReactNode }) {
  const client = POOL_CLIENTS[config.client];
  const stated = { ...config.settings, ...config.tuning };
  const unresolved = new Set(config.unresolved.map(({ setting }) => setting));
  const query = new URLSearchParams(Object.entries(labInputsOf(config)).map(([name, value]) => [name, String(value)]));
  return (
    <div className="flex flex-col gap-3">
      <p className="font-semibold">
        This is a {client.label} pool
        {config.findings.length === 0 && ", and nothing in what was read is wrong in itself"}.
      </p>
      <PoolFindings findings={config.findings} />
      {[...config.unresolved.map(({ reason }) => reason), ...config.notes].map((note) => (
        <Notice key={note} tone="unknown">
          {note}
        </Notice>
      ))}
      <Table label="Settings read" head={["Setting", "Value", "From"]}>
        {settingsOf(client).map((name) => (
          <tr key={name} className={name in stated ? "" : "text-muted"}>
            <th scope="row" className="wrap-anywhere">
              {optionName(client, name)}
            </th>
            <td className={name in stated ? "font-semibold" : ""}>
              {formatSetting(name, stated[name] ?? config.defaults[name])}
            </td>
            <td className={unresolved.has(name) ? "text-warning" : ""}>
              {name in stated ? "Stated" : unresolved.has(name) ? "Unresolved; default shown" : "Default"}
            </td>
          </tr>
        ))}
      </Table>
      <div>
        {children ?? (
          <Link href={`/pool?${query}`} className={buttonClass("primary")}>
            Simulate this pool
          </Link>
        )}
      </div>
    </div>
  );
}
