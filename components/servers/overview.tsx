"use client";

import { withRange } from "#components/charts/range.ts";
import { RangePicker } from "#components/charts/range-picker.tsx";
import { useRangeChoice } from "#components/charts/use-range-choice.ts";
import { VerdictList } from "#components/findings/verdict-list.tsx";
import { EventsCard } from "#components/history/events-card.tsx";
import { HistoryCharts } from "#components/history/history-charts.tsx";
import { TriageCard } from "#components/history/triage-card.tsx";
import { ScanPrompt } from "#components/keys/scan-prompt.tsx";
import { useApi } from "#components/ui/api.ts";
import { Notice } from "#components/ui/status.tsx";
import { fingerprintOf, type SeenFinding } from "#lib/model/finding.ts";
import type { History } from "#lib/model/incident.ts";
import { SECOND } from "#lib/model/time.ts";
import { FindingActions } from "./finding-actions.tsx";
import { MutedFindings } from "./mute.tsx";
import { NodeTable } from "./node-table.tsx";
import { SaveRange } from "./save-range.tsx";
import { useServer } from "./use-server.ts";

const MAX_PAST_FINDINGS = 5;

/** Of a problem that came and went several times, the worst time. `findings` come worst first. */
function distinct(findings: SeenFinding[], except: SeenFinding[]): SeenFinding[] {
  const seen = new Set(except.map(fingerprintOf));
  return findings.filter((finding) => !seen.has(fingerprintOf(finding)) && seen.add(fingerprintOf(finding)));
}

export function Overview({ initial }: { initial: History }) {
  const { server, node } = useServer();
  const { choice, isLive, zoom, refreshMs } = useRangeChoice();
  const { data: history = initial, error } = useApi(withRange(`/api/servers/${server.id}/history`, choice), {
    everyMs: refreshMs(SECOND),
    initial,
  });
  const past = distinct(history.findings, isLive ? [...node.findings, ...node.muted] : []).slice(0, MAX_PAST_FINDINGS);
  return (
    <>
      {isLive && (
        <VerdictList label="Verdicts" {...node} actions={(finding) => <FindingActions finding={finding} isOpen />}>
          <ScanPrompt />
        </VerdictList>
      )}
      {isLive && <MutedFindings />}
      {isLive && server.kind === "sentinel" && <NodeTable />}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <RangePicker shown={history.series} />
        <SaveRange findings={history.findings} range={history.series} />
      </div>
      {error && !isLive && <Notice tone="critical">{error.message}</Notice>}
      {history.triage && (history.triage.isSpike || !isLive) && <TriageCard triage={history.triage} />}
      {past.length > 0 && (
        <h2 className="-mb-2 font-semibold">{isLive ? "Earlier in this range" : "Found in this range"}</h2>
      )}
      <VerdictList
        label="Findings in this range"
        findings={past}
        unfolded={isLive ? 0 : 1}
        actions={(finding) => <FindingActions finding={finding} isOpen={false} />}
      />
      <HistoryCharts history={history} onZoom={zoom} />
      <EventsCard events={history.events} />
    </>
  );
}
