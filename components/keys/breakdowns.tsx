import { Card } from "#components/ui/card.tsx";
import { Table } from "#components/ui/table.tsx";
import { formatEstimate } from "#lib/keys/key-types.ts";
import { formatBytes, formatNumber } from "#lib/model/format.ts";
import type { Amount, KeyReport } from "#lib/model/keys.ts";

type Row = Amount & { name: string; isEstimate?: boolean };

function Bar({ share, colour, text }: { share: number; colour: string; text: string }) {
  return (
    <td className="w-[38%]">
      <div className="flex items-center gap-2">
        <span className="w-20 shrink-0 whitespace-nowrap text-right">{text}</span>
        <span className="hidden grow sm:block">
          <span
            style={{ width: `${100 * share}%` }}
            className={`block h-2.5 rounded-sm ${colour} ${share > 0 ? "min-w-px" : ""}`}
          />
        </span>
      </div>
    </td>
  );
}

function Breakdown({ title, heading, rows }: { title: string; heading: string; rows: Row[] }) {
  const most = (field: keyof Amount) => Math.max(1, ...rows.map((row) => row[field]));
  const column = (text: string) => <span className="block w-20 text-right">{text}</span>;
  return (
    <Card title={title}>
      <Table label={title} head={[heading, column("Keys"), column("Memory")]}>
        {rows.map(({ name, keys, bytes, isEstimate = false }) => (
          <tr key={name}>
            <th scope="row" className="whitespace-nowrap">
              {name}
            </th>
            <Bar
              share={keys / most("keys")}
              colour="bg-series-6"
              text={formatEstimate(isEstimate, formatNumber(keys))}
            />
            <Bar
              share={bytes / most("bytes")}
              colour="bg-series-1"
              text={formatEstimate(isEstimate, formatBytes(bytes))}
            />
          </tr>
        ))}
      </Table>
    </Card>
  );
}

export function Breakdowns({ report: { types, databases, histogram } }: { report: KeyReport }) {
  const sizes = histogram
    .filter(({ keys }) => keys > 0)
    .map((bin) => ({ ...bin, name: `${formatBytes(bin.from)} to ${formatBytes(2 * bin.from)}` }));
  return (
    <div className="grid items-start gap-3 lg:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-3">
        <Breakdown title="By type" heading="Type" rows={types.map((row) => ({ ...row, name: row.type }))} />
        {databases.length > 1 && (
          <Breakdown
            title="By database"
            heading="Database"
            rows={databases.map((row) => ({ ...row, name: row.db < 0 ? "others" : String(row.db) }))}
          />
        )}
      </div>
      <Breakdown title="By size" heading="A key's memory" rows={sizes} />
    </div>
  );
}
