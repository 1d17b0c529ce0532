import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { CodeBlock } from "#components/ui/code-block.tsx";
import { Select } from "#components/ui/field.tsx";
import { Table } from "#components/ui/table.tsx";
import { POOL_CLIENTS, settingsOf } from "#lib/pool/clients.ts";
import { exportSnippets } from "#lib/pool/export.ts";
import { settingRows } from "#lib/pool/recommend.ts";
import { type PoolSettings, pickSettings } from "#lib/pool/settings.ts";
import type { Simulation } from "./use-simulation.ts";

type Props = { simulation: Simulation; onTry: (settings: Partial<PoolSettings>) => void };

function Snippet({ simulation: { inputs, recommendation } }: Pick<Props, "simulation">) {
  const [format, setFormat] = useState("");
  const snippets = exportSnippets(inputs.client, recommendation.settings);
  const snippet = snippets.find((candidate) => candidate.format === format) ?? snippets[0];
  if (!snippet) return null;
  return (
    <div className="mt-3 flex flex-col gap-2">
      <Select
        label="Snippet format"
        className="self-start"
        value={snippet.format}
        options={snippets.map(({ format }) => [format, format] as const)}
        onPick={setFormat}
      />
      <CodeBlock>{snippet.text}</CodeBlock>
    </div>
  );
}

export function RecommendationCard({ simulation, onTry }: Props) {
  const { inputs, recommendation } = simulation;
  const client = POOL_CLIENTS[inputs.client];
  return (
    <Card
      id="recommended"
      title="Recommended settings"
      hint={`For ${client.label}, in each process.`}
      actions={
        <Button onClick={() => onTry(pickSettings(recommendation.settings, settingsOf(client)))}>Simulate them</Button>
      }
    >
      <Table label="Settings" head={["Setting", "Current", "Recommended"]}>
        {settingRows(client, inputs, recommendation).map(({ option, current, recommended, reason }) => (
          <tr key={option}>
            <th scope="row" className="wrap-anywhere">
              <span className="font-medium">{option}</span>
              <span className="block text-muted text-xs">{reason}</span>
            </th>
            <td>{current}</td>
            <td className={recommended === current ? "" : "font-semibold text-accent"}>{recommended}</td>
          </tr>
        ))}
      </Table>
      <Snippet simulation={simulation} />
    </Card>
  );
}
