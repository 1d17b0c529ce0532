import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { callApi, useApi } from "#components/ui/api.ts";
import { ConfirmButton } from "#components/ui/confirm-button.tsx";
import { Select } from "#components/ui/field.tsx";
import { formatTime, useTimeZone } from "#components/ui/local-time.tsx";
import { Failure } from "#components/ui/status.tsx";
import type { Comparison } from "#lib/keys/compare.ts";
import type { JudgedReport } from "#lib/keys/harm.ts";
import { formatBytes } from "#lib/model/format.ts";
import type { ReportHeading } from "#lib/model/keys.ts";
import { ComparisonView } from "./comparison-view.tsx";
import { ReportView } from "./report-view.tsx";

const CHOICE = { report: parseAsString, compare: parseAsString, prefix: parseAsString };

/** Without a report in the address, the page shows the newest. */
export function useReportChoice() {
  const [choice, setChoice] = useQueryStates(CHOICE, { history: "push" });
  return { choice, setChoice, show: (report: string | null) => setChoice({ report, compare: null, prefix: null }) };
}

const optionOf = ({ id, at, kind, name, bytes, isComplete }: ReportHeading, timeZone: string) => {
  const source = kind === "dump" ? name : isComplete ? "scan" : "part of a scan";
  return [id, `${formatTime(at, "dayAndSecond", timeZone)} · ${source} · ${formatBytes(bytes)}`] as const;
};

type Props = {
  reports: ReportHeading[];
  serverId?: string;
  onRemoved: () => Promise<unknown>;
  /** Shown while there is no report. */
  children: ReactNode;
};

export function ReportBrowser({ reports, serverId, onRemoved, children }: Props) {
  const { choice, setChoice, show } = useReportChoice();
  const timeZone = useTimeZone();
  const options = reports.map((each) => optionOf(each, timeZone));
  const id = choice.report ?? reports[0]?.id;
  const path = id ? `/api/key-reports/${encodeURIComponent(id)}` : null;
  const report = useApi<JudgedReport>(path);
  const changes = useApi<Comparison>(
    path && choice.compare && `${path}/changes?${new URLSearchParams({ with: choice.compare })}`,
  );
  if (!id || !path) return children;
  const error = report.error ?? changes.error;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Select label="Report" value={id} options={options} onPick={show} />
        {reports.length > 1 && (
          <Select
            label="Compare with"
            value={choice.compare ?? ""}
            options={[
              ["", choice.compare ? "Stop comparing" : "Compare with…"],
              ...options.filter(([other]) => other !== id).map(([other, text]) => [other, `Against ${text}`] as const),
            ]}
            onPick={(other) => setChoice({ report: id, compare: other || null })}
          />
        )}
        <div className="flex flex-wrap gap-x-4 gap-y-2 py-1 sm:ml-auto">
          <a className="link" href={`${path}/csv?table=keys`}>
            Keys as CSV
          </a>
          <a className="link" href={`${path}/csv?table=patterns`}>
            Patterns as CSV
          </a>
          <ConfirmButton
            variant="link"
            label="Delete report"
            action={() =>
              callApi(path, "DELETE")
                .then(onRemoved)
                .then(() => show(null))
            }
          >
            Delete this report? The server's keys are not affected.
          </ConfirmButton>
        </div>
      </div>
      <Failure error={error} />
      {!error &&
        (choice.compare
          ? changes.data && <ComparisonView comparison={changes.data} serverId={serverId} />
          : report.data && <ReportView report={report.data} serverId={serverId} />)}
    </>
  );
}
