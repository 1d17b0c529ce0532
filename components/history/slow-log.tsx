import { Card } from "#components/ui/card.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Scroller } from "#components/ui/scroller.tsx";
import { Table } from "#components/ui/table.tsx";
import { formatMilliseconds } from "#lib/model/format.ts";
import type { SlowCommand } from "#lib/model/sample.ts";

export function SlowLog({ commands }: { commands: SlowCommand[] }) {
  return (
    <Card title="Slow log" hint="Slowest first. Only the command and its key are kept.">
      <Scroller className="max-h-72 whitespace-nowrap">
        <Table label="Slow log" head={["When", "Took", "Command", "Key", "Client"]}>
          {commands.map(({ at, entry, microseconds, command, key, host, clientName }) => (
            <tr key={`${at} ${entry}`}>
              <th scope="row">
                <LocalTime at={at} />
              </th>
              <td>{formatMilliseconds(microseconds / 1000)}</td>
              <td>{command.toUpperCase()}</td>
              <td className="max-w-md truncate font-mono text-xs leading-5">{key}</td>
              <td>
                {host} <span className="text-muted">{clientName}</span>
              </td>
            </tr>
          ))}
        </Table>
      </Scroller>
    </Card>
  );
}
