import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

export const controlClass =
  "h-9 min-w-0 rounded-lg border bg-surface px-2.5 placeholder:text-muted/70 aria-invalid:border-critical";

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

export function SelectField({ label, hint, error, ...props }: Labelling & ComponentProps<"select">) {
  return <Field {...{ label, hint, error }}>{(control) => <select {...control} {...props} />}</Field>;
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
