import { Card } from "#components/ui/card.tsx";
import { Table } from "#components/ui/table.tsx";
import { formatNumber } from "#lib/model/format.ts";
import type { Calculation } from "#lib/pool/calculate.ts";

export function FleetCard({ fleet, maxclients }: { fleet: Calculation["fleet"]; maxclients: number }) {
  return (
    <Card title="Fleet budget" hint="Every pool counted full, as happens when Redis stalls.">
      <Table label="Connections by service" head={["Service", "Processes", "Pool", "Connections"]}>
        {fleet.lines.map(({ name, processes, maxTotal }, line) => (
          <tr key={String(line)}>
            <th scope="row" className="wrap-anywhere">
              {name}
            </th>
            <td>{formatNumber(processes)}</td>
            <td>{formatNumber(maxTotal)}</td>
            <td>{formatNumber(processes * maxTotal)}</td>
          </tr>
        ))}
        <tr className={fleet.fits ? "" : "text-critical"}>
          <th scope="row" colSpan={3}>
            {fleet.fits ? "Fits" : "Does not fit"} under maxclients {formatNumber(maxclients)}
          </th>
          <td className="font-semibold">{formatNumber(fleet.total)}</td>
        </tr>
      </Table>
      <ul aria-label="Ways to fit" className="mt-2 flex list-disc flex-col gap-1 pl-5 empty:hidden">
        {fleet.options.map((option) => (
          <li key={option}>{option}</li>
        ))}
      </ul>
    </Card>
  );
}
