import { VerdictList } from "#components/findings/verdict-list.tsx";
import { TriageCard } from "#components/history/triage-card.tsx";
import { Card } from "#components/ui/card.tsx";
import { Link } from "#components/ui/link.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { TimedList } from "#components/ui/timed-list.tsx";
import { accountOf } from "#lib/findings/account.ts";
import type { Incident } from "#lib/model/incident.ts";

/** What a stranger needs in order to act, in that order. */
export function IncidentAccount({ incident }: { incident: Incident }) {
  const { summary, lead, others, timeline } = accountOf(incident);
  const { history, repeats } = incident;
  return (
    <>
      <section aria-label="Summary" className="wrap-anywhere max-w-5xl">
        <p className="text-base/relaxed">{summary}</p>
        {repeats.length > 0 && (
          <p className="mt-1 flex flex-wrap gap-x-4 text-muted">
            Other times:
            {repeats.map(({ id, createdAt }) => (
              <Link key={id} href={`/incidents/${id}`}>
                <LocalTime at={createdAt} style="dayAndMinute" />
              </Link>
            ))}
          </p>
        )}
      </section>
      <VerdictList label="Culprit" findings={lead ? [lead] : []} />
      {history?.triage && <TriageCard triage={history.triage} />}

      {others.length > 0 && <h2 className="-mb-2 font-semibold">Other findings</h2>}
      <VerdictList label="Other findings" findings={others} unfolded={0} />
      {timeline.length > 0 && (
        <Card title="Timeline">
          <TimedList label="Timeline" entries={timeline} />
        </Card>
      )}
    </>
  );
}
