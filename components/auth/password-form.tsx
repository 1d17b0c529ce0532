"use client";

import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { InputField } from "#components/ui/field.tsx";
import { MIN_PASSWORD_LENGTH } from "#lib/model/credentials.ts";

export function PasswordForm() {
  return (
    <ActionForm
      label="Change password"
      doneLabel="Changed"
      action={(fields) => callApi("/api/password", "POST", fields)}
    >
      <InputField label="Current password" name="current" type="password" required autoComplete="current-password" />
      <InputField
        label="New password"
        name="password"
        type="password"
        required
        minLength={MIN_PASSWORD_LENGTH}
        autoComplete="new-password"
        hint="Your other sessions end."
      />
    </ActionForm>
  );
}
