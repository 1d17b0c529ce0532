import type { ReactNode } from "react";

export function Frame({ header, children }: { header: ReactNode; children: ReactNode }) {
  return (
    <>
      <header className="border-b bg-surface print:hidden">
        <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-8 px-4">{header}</div>
      </header>
      <main className="mx-auto flex max-w-7xl flex-col gap-4 px-4 py-5">{children}</main>
    </>
  );
}
