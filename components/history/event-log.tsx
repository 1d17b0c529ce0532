import { Card } from "#components/ui/card.tsx";
import { LocalTime } from "#components/ui/local-time.tsx";
import { StatusIcon, type Tone } from "#components/ui/status.tsx";
import type { EventKind, NodeEvent } from "#lib/model/sample.ts";

const EVENT_TONES: Partial<Record<EventKind, Tone>> = { outage: "critical", recovery: "fine" };

export const toneOfEvent = ({ kind }: NodeEvent) => EVENT_TONES[kind] ?? "info";

export function EventLog({ events }: { events: NodeEvent[] }) {
  return (
    <Card title="Events">
      <ul className="flex max-h-72 flex-col gap-1.5 overflow-y-auto">
        {events.map((event) => (
          <li key={`${event.at} ${event.kind}`} className="flex gap-3">
            <StatusIcon tone={toneOfEvent(event)} />
            <p className="wrap-anywhere">
              <span className="mr-3 text-muted">
                <LocalTime at={event.at} />
              </span>
              {event.message}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
