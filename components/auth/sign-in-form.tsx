"use client";

import { ActionForm } from "#components/ui/action-form.tsx";
import { callApi } from "#components/ui/api.ts";
import { InputField } from "#components/ui/field.tsx";

/** The page that sent the user here, but never another site. */
function destination(): string {
  const wanted = URL.parse(new URLSearchParams(location.search).get("next") ?? "/", location.origin);
  return wanted?.origin === location.origin ? wanted.href : "/";
}

export function SignInForm() {
  const signIn = (fields: object) =>
    callApi("/api/sign-in", "POST", fields).then(() => location.replace(destination()));
  return (
    <ActionForm label="Sign in" action={signIn}>
      <InputField label="User name" name="username" defaultValue="admin" required autoComplete="username" />
      <InputField label="Password" name="password" type="password" required autoFocus autoComplete="current-password" />
    </ActionForm>
  );
}
