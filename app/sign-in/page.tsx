import type { Metadata } from "next";
import { AuthFrame } from "#components/auth/auth-frame.tsx";
import { SignInForm } from "#components/auth/sign-in-form.tsx";
import { runtime } from "#lib/runtime/handle.ts";

export const metadata: Metadata = { title: "Sign in" };

export default function SignInPage() {
  if (runtime().auth.setupToken) {
    return <AuthFrame title="Not set up yet" hint="Open the one-time link that Poolglass printed when it started." />;
  }
  return (
    <AuthFrame title="Sign in">
      <SignInForm />
    </AuthFrame>
  );
}
