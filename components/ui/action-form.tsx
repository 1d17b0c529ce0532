"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import { useAction } from "./api.ts";
import { Button } from "./button.tsx";
import { Failure } from "./status.tsx";

type Props = {
  action: (fields: Record<string, string>) => Promise<unknown>;
  label: string;
  pendingLabel?: string;
  /** Shown once it has worked, for a form that stays on screen. */
  doneLabel?: string;
  danger?: boolean;
  /** Shown beside the submit button. */
  aside?: ReactNode;
  children?: ReactNode;
};

/** A form that keeps what was typed when its action fails, and says why. */
export function ActionForm({ action, label, pendingLabel = label, doneLabel, danger, aside, children }: Props) {
  const { run, pending, error } = useAction();
  const [done, setDone] = useState(false);
  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    setDone(false);
    run(() => action(fields).then(() => setDone(true)));
  }
  return (
    // POST, so that a password typed before the page's script has loaded stays out of the address.
    <form method="post" onSubmit={onSubmit} onChange={() => setDone(false)} className="flex flex-col gap-4">
      {children}
      <Failure error={error} />
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" variant={danger ? "danger" : "primary"} disabled={pending}>
          {pending ? pendingLabel : label}
        </Button>
        {aside}
        {done && doneLabel && <output className="text-fine">{doneLabel}</output>}
      </div>
    </form>
  );
}
