import { type ReactNode, useState } from "react";
import { Card } from "#components/ui/card.tsx";
import { Disclosure } from "#components/ui/disclosure.tsx";
import type { Calculation } from "#lib/pool/calculate.ts";
import { hasPool, optionName, POOL_CLIENTS, settingsOf } from "#lib/pool/clients.ts";
import type { InputName } from "#lib/pool/inputs.ts";
import { CONTRADICTIONS } from "#lib/pool/review.ts";
import { isDuration, type SettingName } from "#lib/pool/settings.ts";
import { ImportConfig } from "./import-config.tsx";
import { PoolField } from "./pool-field.tsx";
import type { PoolForm } from "./use-pool-form.ts";

const EVENT_FIELDS: Record<string, InputName[]> = {
  spike: ["spikeFactor", "eventMs"],
  stall: ["eventMs"],
  leak: ["leakPercent"],
};
const SIZES: SettingName[] = ["maxTotal", "maxIdle", "minIdle"];

type MoreProps = { title: string; form: PoolForm; names: InputName[]; children: ReactNode };

/** Folded away until it is wanted, or holds a mistake. */
function More({ title, form, names, children }: MoreProps) {
  const [open, setOpen] = useState(false);
  if (!open && names.some((name) => form.errors?.[name])) setOpen(true);
  return (
    <Disclosure
      title={title}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
      className="mt-2.5 border-t pt-2.5"
    >
      {children}
    </Disclosure>
  );
}

export function InputsPanel({ form, calculation }: { form: PoolForm; calculation: Calculation | undefined }) {
  const client = hasPool(form.text.client) ? POOL_CLIENTS[form.text.client] : undefined;
  const settings = client ? settingsOf(client) : [];
  const tuning = settings.filter((name) => !SIZES.includes(name));
  const contradictionAt = (name: InputName) =>
    calculation?.findings.find(({ rule, field }) => field === name && CONTRADICTIONS.includes(rule))?.summary;
  // From the traffic alone, so that the scale holds still under a moving slider.
  const sliderMax = Math.max(20, Math.ceil((calculation?.needed ?? 100) / 5) * 10);

  const pairs = (names: InputName[]) => (
    <div className="grid grid-cols-2 gap-3">
      {names.map((name) => (
        <PoolField key={name} form={form} name={name} />
      ))}
    </div>
  );
  const more = (title: string, names: InputName[], last?: InputName) => (
    <More title={title} form={form} names={last ? [...names, last] : names}>
      {pairs(names)}
      {last && <PoolField form={form} name={last} />}
    </More>
  );
  const setting = (name: SettingName) =>
    client && (
      <PoolField
        key={name}
        form={form}
        name={name}
        label={optionName(client, name) + (isDuration(name) ? " (ms)" : "")}
        note={contradictionAt(name)}
        slider={SIZES.includes(name) ? { min: name === "maxTotal" ? 1 : 0, max: sliderMax } : undefined}
      />
    );
  const eventFields = Object.entries(EVENT_FIELDS).flatMap(([scenario, names]) =>
    names.filter((name) => scenario === form.text.scenario || form.errors?.[name]),
  );

  return (
    <>
      <Card title="Traffic">
        {pairs(["qps", "rateScope", "holdMs", "burst", "instances", "maxclients"])}
        {more("Spikes, stalls and leaks", ["scenario", "hold", ...new Set(eventFields)])}
        {more(
          "Fleet and server",
          ["processesPerInstance", "deployOverlapPercent", "connectMs", "serverTimeoutSeconds"],
          "otherServices",
        )}
        {more("Goals", ["goalWaitingPercent", "goalChurn", "connectTimeoutMs"])}
      </Card>
      {/* Its sliders stay beside the simulation that they drive. */}
      <Card
        className="lg:sticky lg:top-4 lg:max-h-[calc(100vh-2rem)] lg:overflow-y-auto"
        title="Current pool"
        actions={<ImportConfig form={form} />}
      >
        <div className="flex flex-col gap-3">
          <PoolField form={form} name="client" />
          {settings.filter((name) => SIZES.includes(name)).map(setting)}
        </div>
        {tuning.length > 0 && (
          <More title="Waiting and eviction" form={form} names={tuning}>
            {tuning.map(setting)}
          </More>
        )}
      </Card>
    </>
  );
}
