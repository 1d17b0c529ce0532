import { Field, InputField, SelectField } from "#components/ui/field.tsx";
import { FIELD_WORDING } from "#lib/pool/field-wording.ts";
import type { InputName } from "#lib/pool/inputs.ts";
import { BasisBadge } from "./basis-badge.tsx";
import type { PoolForm } from "./use-pool-form.ts";

type Props = {
  form: PoolForm;
  name: InputName;
  label?: string;
  /** Stands before the hint. */
  note?: string | undefined;
  /** Adds a slider over this range. */
  slider?: { min: number; max: number } | undefined;
};

export function PoolField({ form, name, note, slider, ...given }: Props) {
  const { options, hint, label = name } = { ...FIELD_WORDING[name], ...given };
  const origin = form.originOf(name);
  const labelling = {
    label,
    hint: (note || hint || origin) && (
      <>
        <span className="block text-warning">{note}</span> {(!origin || given.label) && hint}
        {origin && (
          <span className="wrap-anywhere mt-0.5 block">
            <BasisBadge basis={origin.basis} /> {origin.why}
          </span>
        )}
      </>
    ),
    error: form.errors?.[name],
  };
  const value = form.text[name];
  const set = (text: string) => form.set({ [name]: text });
  const onChange = (event: { target: { value: string } }) => set(event.target.value);

  if (options) {
    const offered = Object.entries(Object.hasOwn(options, value) ? options : { [value]: "Choose…", ...options });
    return <SelectField {...labelling} value={value} options={offered} onPick={set} />;
  }
  if (!slider) return <InputField {...labelling} value={value} onChange={onChange} autoComplete="off" />;
  const number = Number(value) || 0;
  return (
    <Field {...labelling}>
      {(control) => (
        <div className="grid grid-cols-[5rem_1fr] items-center gap-3">
          <input {...control} value={value} onChange={onChange} autoComplete="off" />
          <input
            type="range"
            aria-label={`${label} slider`}
            {...slider}
            value={number < 0 ? slider.max : number}
            onChange={onChange}
            className="h-9 min-w-0 accent-accent"
          />
        </div>
      )}
    </Field>
  );
}
