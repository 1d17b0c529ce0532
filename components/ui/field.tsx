import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

export const controlClass =
  "h-9 min-w-0 rounded-lg border border-control bg-surface px-2.5 placeholder:text-muted/80 aria-invalid:border-critical";

type Labelling = { label: string; hint?: ReactNode; error?: string | undefined };
type ControlProps = { id: string; className: string; "aria-describedby": string; "aria-invalid": boolean };

/** A label above any control, with its hint or error below. */
export function Field({ label, hint, error, children }: Labelling & { children: (props: ControlProps) => ReactNode }) {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, className: controlClass, "aria-describedby": `${id}-note`, "aria-invalid": Boolean(error) })}
      <p id={`${id}-note`} className={clsx("text-xs empty:hidden", error ? "text-critical" : "text-muted")}>
        {error ?? hint}
      </p>
    </div>
  );
}

export function InputField({ label, hint, error, ...props }: Labelling & ComponentProps<"input">) {
  return <Field {...{ label, hint, error }}>{(control) => <input {...control} {...props} />}</Field>;
}

/** For text that a program will read. */
export const VERBATIM = { autoComplete: "off", autoCapitalize: "none", spellCheck: false } as const;

export function CodeField({ label, hint, error, ...props }: Labelling & ComponentProps<"textarea">) {
  return (
    <Field {...{ label, hint, error }}>
      {({ className, ...control }) => (
        <textarea
          rows={4}
          {...control}
          {...VERBATIM}
          {...props}
          className={clsx(className, "h-auto! py-2 font-mono text-xs")}
        />
      )}
    </Field>
  );
}

type Option = readonly [value: string | number, text: string];

/** `onPick` gets the value as text, as the browser gives it. */
type SelectProps = Omit<ComponentProps<"select">, "children" | "onChange"> & {
  options: Iterable<Option>;
  onPick?: (value: string) => unknown;
};

function BareSelect({ options, onPick, ...props }: SelectProps) {
  return (
    <select {...props} onChange={({ target }) => onPick?.(target.value)}>
      {Array.from(options, ([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** For a toolbar, where the chosen option says enough and only a screen reader needs the label. */
export function Select({ label, className, ...props }: SelectProps & { label: string }) {
  return <BareSelect aria-label={label} className={clsx(controlClass, className)} {...props} />;
}

export function SelectField({ label, hint, error, ...props }: Labelling & SelectProps) {
  return <Field {...{ label, hint, error }}>{(control) => <BareSelect {...control} {...props} />}</Field>;
}

export function CheckboxField({ label, hint, ...props }: Omit<Labelling, "error"> & ComponentProps<"input">) {
  return (
    <label className="flex gap-2.5">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent" {...props} />
      <span>
        <span className="font-medium">{label}</span>
        <span className="block text-muted text-xs">{hint}</span>
      </span>
    </label>
  );
}
