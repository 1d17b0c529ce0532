import type { ComponentProps } from "react";

export function Checkbox({ label, hint, ...props }: { label: string; hint: string } & ComponentProps<"input">) {
  return (
    <label className="flex cursor-pointer gap-2.5">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent" {...props} />
      <span>
        <span className="font-medium">{label}</span>
        <span className="block text-muted text-xs">{hint}</span>
      </span>
    </label>
  );
}
