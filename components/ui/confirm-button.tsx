"use client";

import type { ReactNode } from "react";
import { ActionForm } from "./action-form.tsx";
import { Button } from "./button.tsx";
import { DialogButton } from "./dialog.tsx";

type Props = { label: string; variant?: "danger" | "link"; action: () => Promise<unknown>; children: ReactNode };

/** For what cannot be undone. `children` say what will be lost. */
export function ConfirmButton({ label, variant = "danger", action, children }: Props) {
  return (
    <DialogButton label={label} variant={variant}>
      {(close) => (
        <ActionForm
          danger
          label={label}
          action={() => action().then(close)}
          aside={<Button onClick={close}>Cancel</Button>}
        >
          <p className="wrap-anywhere">{children}</p>
        </ActionForm>
      )}
    </DialogButton>
  );
}
