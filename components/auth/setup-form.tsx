"use client";

import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { InputField } from "#components/ui/field.tsx";
import { MIN_PASSWORD_LENGTH } from "#lib/model/credentials.ts";

export function SetupForm({ token, username }: { token: string; username: string }) {
  const setUp = (fields: object) => callApi(`/api/setup/${token}`, "POST", fields).then(() => location.replace("/"));
  return (
    <ActionForm label="Set password and sign in" action={setUp}>
      <InputField label="User name" name="username" value={username} readOnly autoComplete="username" />
      <InputField
        label="Password"
        name="password"
        type="password"
        required
        autoFocus
        minLength={MIN_PASSWORD_LENGTH}
        autoComplete="new-password"
        hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
      />
    </ActionForm>
  );
}
