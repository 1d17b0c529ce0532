import type { ReactNode } from "react";

export function PageHeading({ title, hint, actions }: { title: string; hint?: ReactNode; actions?: ReactNode }) {
  return (
    <header className="flex flex-wrap items-end justify-between gap-3">
      <div className="wrap-anywhere min-w-0">
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {hint && <p className="mt-0.5 text-muted">{hint}</p>}
      </div>
      {actions}
    </header>
  );
}
