"use client";

import type { ReactNode } from "react";
import { ActionForm } from "./action-form.tsx";
import { Button } from "./button.tsx";
import { DialogButton } from "./dialog.tsx";

type Props = { label: string; action: () => Promise<unknown>; children: ReactNode };

/** For what cannot be undone. `children` say what will be lost. */
export function ConfirmButton({ label, action, children }: Props) {
  return (
    <DialogButton label={label} variant="danger">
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
