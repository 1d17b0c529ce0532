import type { ReactNode } from "react";
import { Brand } from "#components/shell/brand.tsx";
import { Card } from "#components/ui/card.tsx";
import { PageHeading } from "#components/ui/page-heading.tsx";

/** A page of one card, for those who are not signed in. */
export function AuthFrame({ title, hint, children }: { title: string; hint?: ReactNode; children?: ReactNode }) {
  return (
    <main className="mx-auto flex max-w-sm flex-col items-center gap-6 px-4 pt-[14vh]">
      <Brand />
      <Card className="flex w-full flex-col gap-4 p-5!">
        <PageHeading title={title} hint={hint} />
        {children}
      </Card>
    </main>
  );
}
