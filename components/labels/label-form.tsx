"use client";

import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { DialogButton } from "#components/ui/dialog.tsx";
import { CheckboxField, InputField } from "#components/ui/field.tsx";

export function LabelForm({ range, onSaved }: { range?: string; onSaved: () => unknown }) {
  const save = (fields: Record<string, string>) =>
    callApi("/api/labels", "POST", { ...fields, shared: "shared" in fields }).then(onSaved);
  return (
    <ActionForm label="Save label" action={save}>
      <div className="grid gap-4 sm:grid-cols-2">
        <InputField label="Address or range" name="range" required defaultValue={range} placeholder="10.4.0.0/16" />
        <InputField label="Service" name="service" required maxLength={100} placeholder="checkout" />
      </div>
      <CheckboxField
        name="shared"
        label="It is a proxy, NAT or sidecar"
        hint="Poolglass then goes by client names, infers no pool size, and refuses to kill all of its connections."
      />
    </ActionForm>
  );
}

export function LabelButton({ host }: { host: string }) {
  return (
    <DialogButton label="Label this host" variant="link">
      {(close) => <LabelForm range={host} onSaved={close} />}
    </DialogButton>
  );
}
