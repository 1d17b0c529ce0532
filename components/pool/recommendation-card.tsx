import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { CopyButton } from "#components/ui/copy-button.tsx";
import { controlClass } from "#components/ui/field.tsx";
import { optionName, POOL_CLIENTS, settingsOf } from "#lib/pool/clients.ts";
import { exportSnippets } from "#lib/pool/export.ts";
import { formatSetting, type PoolSettings, pickSettings } from "#lib/pool/settings.ts";
import { Table } from "./table.tsx";
import type { Simulation } from "./use-simulation.ts";

type Props = { simulation: Simulation; onTry: (settings: Partial<PoolSettings>) => void };

function Snippet({ simulation: { inputs, recommendation } }: Pick<Props, "simulation">) {
  const [format, setFormat] = useState("");
  const snippets = exportSnippets(inputs.client, recommendation.settings);
  const snippet = snippets.find((candidate) => candidate.format === format) ?? snippets[0];
  if (!snippet) return null;
  return (
    <div className="mt-3 flex flex-col gap-2">
      <div className="flex gap-2">
        <select
          aria-label="Snippet format"
          className={controlClass}
          value={snippet.format}
          onChange={(event) => setFormat(event.target.value)}
        >
          {snippets.map((option) => (
            <option key={option.format}>{option.format}</option>
          ))}
        </select>
        <CopyButton text={snippet.text} label="Copy snippet" />
      </div>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-sunken p-3 text-xs leading-relaxed">
        {snippet.text}
      </pre>
    </div>
  );
}

export function RecommendationCard({ simulation, onTry }: Props) {
  const { inputs, recommendation } = simulation;
  const { settings, reasons } = recommendation;
  const client = POOL_CLIENTS[inputs.client];
  const names = settingsOf(client);
  const shown = names.filter((name) => reasons[name] || settings[name] !== inputs[name]);
  return (
    <Card
      title="Recommended settings"
      hint={`For ${client.label}, in each process.`}
      actions={<Button onClick={() => onTry(pickSettings(settings, names))}>Try them</Button>}
    >
      <Table label="Settings" head={["Setting", "Current", "Recommended"]}>
        {shown.map((name) => (
          <tr key={name}>
            <th scope="row" className="wrap-anywhere">
              <span className="font-medium">{optionName(client, name)}</span>
              <span className="block text-muted text-xs">{reasons[name] ?? "The library's default."}</span>
            </th>
            <td>{formatSetting(name, inputs[name])}</td>
            <td className={settings[name] === inputs[name] ? "" : "font-semibold text-accent"}>
              {formatSetting(name, settings[name])}
            </td>
          </tr>
        ))}
      </Table>
      <Snippet simulation={simulation} />
    </Card>
  );
}
