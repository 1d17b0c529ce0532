import { Card } from "#components/ui/card.tsx";
import { TimedList } from "#components/ui/timed-list.tsx";
import { entryOfEvent } from "#lib/findings/account.ts";
import type { NodeEvent } from "#lib/model/sample.ts";

export const EventsCard = ({ events }: { events: NodeEvent[] }) =>
  events.length > 0 && (
    <Card title="Events">
      <TimedList label="Events" entries={events.map(entryOfEvent)} />
    </Card>
  );
