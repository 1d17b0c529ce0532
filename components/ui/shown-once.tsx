"use client";

import { CopyButton } from "./copy-button.tsx";
import { controlClass } from "./field.tsx";

/** A link or a token that cannot be shown again. */
export function ShownOnce({ label, secret }: { label: string; secret: string }) {
  return (
    <div className="flex flex-col gap-1 rounded-lg bg-sunken p-3">
      <div className="flex gap-2">
        <input
          aria-label={label}
          readOnly
          value={secret}
          onFocus={(event) => event.target.select()}
          className={`${controlClass} grow`}
        />
        <CopyButton text={secret} />
      </div>
      <p className="text-muted text-xs">{label}: copy it now, as it is not shown again.</p>
    </div>
  );
}
