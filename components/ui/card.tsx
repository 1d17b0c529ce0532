import clsx from "clsx";
import type { ReactNode } from "react";

type Props = {
  id?: string;
  title?: string;
  hint?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
};

export function Card({ id, title, hint, actions, className, children }: Props) {
  return (
    <section
      id={id}
      aria-label={title}
      className={clsx("min-w-0 scroll-mt-4 rounded-xl border bg-surface p-4", className)}
    >
      {title && (
        <header className="mb-3 flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
          <div className="min-w-0 grow basis-40">
            <h2 className="font-semibold">{title}</h2>
            {hint && <p className="mt-0.5 text-muted">{hint}</p>}
          </div>
          {actions}
        </header>
      )}
      {children}
    </section>
  );
}
