import type { ReactNode } from "react";
import { Brand } from "#components/shell/brand.tsx";
import { Card } from "#components/ui/card.tsx";

/** A page of one card, for those who are not signed in. */
export function AuthFrame({ title, hint, children }: { title: string; hint?: ReactNode; children?: ReactNode }) {
  return (
    <main className="mx-auto flex max-w-sm flex-col items-center gap-6 px-4 pt-[14vh]">
      <h1>
        <Brand />
      </h1>
      <Card title={title} hint={hint} className="w-full">
        {children}
      </Card>
    </main>
  );
}
