import { useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { Figures } from "#components/ui/figures.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { Notice } from "#components/ui/status.tsx";
import { describeLimits } from "#lib/keys/big.ts";
import type { JudgedReport } from "#lib/keys/harm.ts";
import { formatBytes, formatNumber, formatPercent } from "#lib/model/format.ts";
import { Breakdowns } from "./breakdowns.tsx";
import { KeyFindings } from "./key-findings.tsx";
import { KeyTable } from "./key-table.tsx";
import { Patterns } from "./patterns.tsx";

const FIRST_FINDINGS = 5;

export function ReportView({ report, serverId }: { report: JudgedReport; serverId: string | undefined }) {
  const { source, big, findings, isComplete, limits } = report;
  const [showsAll, setShowsAll] = useState(false);
  return (
    <>
      <Card>
        <Figures
          figures={{
            [isComplete ? "Keys" : "Keys so far"]: formatNumber(report.keys),
            Memory: formatBytes(report.bytes),
            "Big keys": formatNumber(big.keys),
            "Memory in big keys": `${formatBytes(big.bytes)} (${formatPercent(big.bytes / (report.bytes || 1))})`,
          }}
        />
        <p className="wrap-anywhere mt-3 text-muted text-xs">
          {source.name}
          {source.product && ` (${source.product})`}, <LocalTime at={source.at} />. Big is {describeLimits(limits)}.{" "}
          {source.notes.join(" ")}
        </p>
      </Card>
      {!isComplete && (
        <Notice tone="info">
          This covers only the keys that the scan had reached, so a bigger one may be missing.
        </Notice>
      )}
      {isComplete && !source.showsEverySize && (
        <Notice tone="unknown">The server hid the size of some keys, so a big one may be missing.</Notice>
      )}
      {isComplete && source.showsEverySize && big.keys === 0 && <Notice tone="fine">No key is big.</Notice>}
      <KeyFindings findings={showsAll ? findings : findings.slice(0, FIRST_FINDINGS)} serverId={serverId} />
      {!showsAll && findings.length > FIRST_FINDINGS && (
        <Button variant="link" className="-mt-2 self-start" onClick={() => setShowsAll(true)}>
          Show the harm and the fix for {findings.length - FIRST_FINDINGS} more
        </Button>
      )}
      {report.keys > 0 && (
        <>
          <KeyTable report={report} serverId={serverId} />
          <Patterns report={report} />
          <Breakdowns report={report} />
        </>
      )}
    </>
  );
}
