import { colourOf } from "#components/charts/chart-data.ts";
import { IDLE_AFTER_SECONDS } from "#lib/connections/classify.ts";
import { CLIENT_CLASSES, type ClassCounts, type ClientClass } from "#lib/model/client.ts";
import { formatNumber } from "#lib/model/format.ts";

export const CLASSES: Record<ClientClass, { name: string; meaning: string; colour: string }> = {
  active: { name: "Active", meaning: `Ran a command in the last ${IDLE_AFTER_SECONDS} s.`, colour: colourOf(1) },
  idle: { name: "Idle", meaning: "Was used, but not lately.", colour: colourOf(2) },
  "never-used": { name: "Never used", meaning: "Opened, and nothing since its handshake.", colour: colourOf(4) },
  pinged: { name: "Kept alive by pings", meaning: "Its low idle time is only health checks.", colour: colourOf(3) },
  "by-design": { name: "Idle by design", meaning: "Subscriber, blocked, replica or monitor.", colour: colourOf(6) },
};

export const ClassDot = ({ kind }: { kind: ClientClass }) => (
  <span style={{ background: CLASSES[kind].colour }} className="mr-2 inline-block size-2 shrink-0 rounded-full" />
);

type Props = { counts: ClassCounts; chosen: ClientClass[]; onChoose: (classes: ClientClass[]) => void };

/** The scatter's legend, and a filter. */
export function ClassPicker({ counts, chosen, onChoose }: Props) {
  return (
    <fieldset aria-label="Classes" className="flex flex-col gap-1.5">
      {CLIENT_CLASSES.map((kind) => (
        <button
          key={kind}
          type="button"
          aria-pressed={chosen.includes(kind)}
          onClick={() => onChoose(chosen.includes(kind) ? chosen.filter((other) => other !== kind) : [...chosen, kind])}
          className="cursor-pointer rounded-lg border px-3 py-2 text-left hover:bg-sunken aria-pressed:border-accent aria-pressed:bg-accent/8"
        >
          <span className="flex items-center font-medium">
            <ClassDot kind={kind} />
            {CLASSES[kind].name} <span className="ml-auto pl-3 tabular-nums">{formatNumber(counts[kind])}</span>
          </span>
          <span className="block pl-4 text-muted text-xs">{CLASSES[kind].meaning}</span>
        </button>
      ))}
    </fieldset>
  );
}
