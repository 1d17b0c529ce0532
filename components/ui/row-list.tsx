"use client";

import type { ReactNode } from "react";
import { useAction } from "./api.ts";
import { Button } from "./button.tsx";

/** Things that can be acted on, one to a row. */
export const RowList = ({ label, children }: { label: string; children: ReactNode }) => (
  <ul aria-label={label} className="divide-y border-y empty:hidden">
    {children}
  </ul>
);

type RowProps = {
  title: ReactNode;
  detail?: ReactNode;
  actions?: Record<string, () => Promise<unknown>>;
  children?: ReactNode;
};

export function Row({ title, detail, actions = {}, children }: RowProps) {
  const { run, pending, error } = useAction();
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1 py-2">
      <p className="wrap-anywhere min-w-0 flex-1 basis-32">
        <span className="font-medium">{title}</span> <span className="block text-muted text-xs">{detail}</span>
      </p>
      {children}
      {Object.entries(actions).map(([label, action]) => (
        <Button key={label} variant="link" disabled={pending} onClick={() => run(action)}>
          {label}
        </Button>
      ))}
      {error && (
        <p role="alert" className="w-full text-critical">
          {error}
        </p>
      )}
    </li>
  );
}
