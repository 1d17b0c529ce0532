import clsx from "clsx";
import type { ReactNode } from "react";
import type { Check, Severity } from "#lib/model/finding.ts";

export type Tone = Severity | Check["outcome"];

/** Each tone has its own shape and name, so that none relies on colour. */
export const TONES: Record<Tone, { name: string; text: string; box: string; path: string }> = {
  critical: {
    name: "Critical",
    text: "text-critical",
    box: "border-critical/40 bg-critical-wash",
    path: "M7 2h6l5 5v6l-5 5H7l-5-5V7zM10 6v4.5M10 13.5v.1",
  },
  warning: {
    name: "Warning",
    text: "text-warning",
    box: "border-warning/40 bg-warning-wash",
    path: "M10 2.5 18.5 17h-17zM10 8v3.5M10 14.2v.1",
  },
  info: {
    name: "Note",
    text: "text-info",
    box: "border-info/30 bg-info-wash",
    path: "M10 2a8 8 0 1 0 .01 0M10 9.5V14M10 6.5v.1",
  },
  fine: {
    name: "Fine",
    text: "text-fine",
    box: "border-fine/30 bg-fine-wash",
    path: "M10 2a8 8 0 1 0 .01 0M6.5 10.2 9 12.7l4.5-5",
  },
  unknown: {
    name: "Could not check",
    text: "text-muted",
    box: "bg-sunken",
    path: "M10 2a8 8 0 1 0 .01 0M7.8 8a2.2 2.2 0 1 1 3.2 2c-.7.4-1 .8-1 1.4M10 14v.1",
  },
};

export function StatusIcon({ tone }: { tone: Tone }) {
  const { name, text, path } = TONES[tone];
  return (
    <svg role="img" aria-label={name} viewBox="0 0 20 20" className={clsx("size-5 shrink-0 p-px", text)}>
      <path d={path} fill="none" stroke="currentColor" strokeWidth="1.7" strokeLinecap="round" strokeLinejoin="round" />
    </svg>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <div
      role={tone === "critical" ? "alert" : "status"}
      className={clsx("flex gap-2.5 rounded-lg border p-3", TONES[tone].box)}
    >
      <StatusIcon tone={tone} />
      <div className="wrap-anywhere min-w-0">{children}</div>
    </div>
  );
}

/** Nothing while there is no error. */
export const Failure = ({ error }: { error: Error | string | null | undefined }) =>
  error ? <Notice tone="critical">{typeof error === "string" ? error : error.message}</Notice> : null;

/** An item of a list, led by its tone. */
export const StatusItem = ({ tone, children }: { tone: Tone; children: ReactNode }) => (
  <li className="flex gap-3">
    <StatusIcon tone={tone} />
    <p className="wrap-anywhere min-w-0">{children}</p>
  </li>
);
