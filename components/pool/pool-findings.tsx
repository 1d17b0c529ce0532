import { StatusItem } from "#components/ui/status.tsx";
import type { Finding } from "#lib/model/finding.ts";

export function PoolFindings({ findings }: { findings: Finding[] }) {
  return (
    <ul className="flex flex-col gap-3 empty:hidden">
      {findings.map(({ rule, severity, summary, fix }) => (
        <StatusItem key={rule} tone={severity}>
          {summary} <span className="text-muted">{fix}</span>
        </StatusItem>
      ))}
    </ul>
  );
}
