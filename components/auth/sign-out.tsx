"use client";

import { callApi } from "#components/ui/api.ts";

export function SignOut() {
  const signOut = () => callApi("/api/sign-out", "POST").finally(() => location.assign("/sign-in"));
  return (
    <button type="button" onClick={signOut} className="ml-auto cursor-pointer font-medium text-muted hover:text-ink">
      Sign out
    </button>
  );
}
