import type { ReactNode } from "react";
import { buttonClass } from "#components/ui/button.tsx";

export function Frame({ header, children }: { header: ReactNode; children: ReactNode }) {
  return (
    <>
      <a
        href="#main"
        className={`${buttonClass("primary")} absolute top-1 left-1 z-10 not-focus:-translate-y-20 print:hidden`}
      >
        Skip to the content
      </a>
      <header className="border-b bg-surface print:hidden">
        <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-8 px-4">{header}</div>
      </header>
      <main id="main" tabIndex={-1} className="outline-none mx-auto flex max-w-7xl flex-col gap-4 px-4 py-5">
        {children}
      </main>
    </>
  );
}
