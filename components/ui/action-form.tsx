"use client";

import type { ReactNode, SubmitEvent } from "react";
import { useAction } from "./api.ts";
import { Button } from "./button.tsx";
import { Notice } from "./status.tsx";

type Props = {
  action: (fields: Record<string, string>) => Promise<unknown>;
  label: string;
  pendingLabel?: string;
  danger?: boolean;
  /** Shown beside the submit button. */
  aside?: ReactNode;
  children?: ReactNode;
};

/** A form that keeps what was typed when its action fails, and says why. */
export function ActionForm({ action, label, pendingLabel = label, danger, aside, children }: Props) {
  const { run, pending, error } = useAction();
  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    run(() => action(fields));
  }
  return (
    // POST, so that a password typed before the page's script has loaded stays out of the address.
    <form method="post" onSubmit={onSubmit} className="flex flex-col gap-4">
      {children}
      {error && <Notice tone="critical">{error}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" variant={danger ? "danger" : "primary"} disabled={pending}>
          {pending ? pendingLabel : label}
        </Button>
        {aside}
      </div>
    </form>
  );
}
