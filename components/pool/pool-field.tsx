import { InputField, SelectField } from "#components/ui/field.tsx";
import type { InputName } from "#lib/pool/inputs.ts";
import type { PoolForm } from "./use-pool-form.ts";

type Wording = { label: string; hint: string; options?: Record<string, string> };

const FIELDS: Record<InputName, Wording> = {
  qps: { label: "Commands per second", hint: "At the busiest time of day." },
  rateScope: {
    label: "That rate is for",
    hint: "Each process has its own pool.",
    options: { process: "One process", fleet: "The whole fleet" },
  },
  holdMs: { label: "Hold time (ms)", hint: "From borrow to return." },
  burst: { label: "Burst size", hint: "Requests that arrive together." },
  instances: { label: "Instances", hint: "Copies of the application." },
  maxclients: { label: "maxclients", hint: "The server's connection limit." },
  maxTotal: { label: "maxTotal", hint: "The most that may be open." },
  maxIdle: { label: "maxIdle", hint: "Returns past this are closed." },
  minIdle: { label: "minIdle", hint: "Kept ready by the evictor." },
  maxWaitMs: { label: "maxWait (ms)", hint: "For a free one; -1 is forever." },
  blockWhenExhausted: {
    label: "blockWhenExhausted",
    hint: "What a full pool does.",
    options: { true: "Wait", false: "Fail at once" },
  },
};

export function PoolField({ form, name }: { form: PoolForm; name: InputName }) {
  const { options, ...wording } = FIELDS[name];
  const props = {
    ...wording,
    value: form.text[name],
    error: form.errors?.[name],
    onChange: (event: { target: { value: string } }) => form.set(name, event.target.value),
  };
  if (!options) return <InputField {...props} autoComplete="off" />;
  return (
    <SelectField {...props}>
      {Object.entries(options).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}

export function PoolFields({ form, names }: { form: PoolForm; names: InputName[] }) {
  return (
    <div className="grid grid-cols-2 gap-3">
      {names.map((name) => (
        <PoolField key={name} form={form} name={name} />
      ))}
    </div>
  );
}
