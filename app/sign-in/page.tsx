import type { Metadata } from "next";
import { AuthFrame } from "#components/auth/auth-frame.tsx";
import { SignInForm } from "#components/auth/sign-in-form.tsx";
import { buttonClass } from "#components/ui/button.tsx";
import { Failure } from "#components/ui/status.tsx";
import { runtime } from "#lib/runtime/handle.ts";

export const metadata: Metadata = { title: "Sign in" };

const SSO_PROBLEMS = new Map([
  ["denied", "Your account is not among this install's admins or viewers. Ask an admin."],
  ["failed", "Single sign-on failed. Try again; Poolglass's log has the cause."],
]);

export default async function SignInPage({ searchParams }: PageProps<"/sign-in">) {
  const { setupToken, hasSso } = runtime().auth;
  if (setupToken && !hasSso)
    return <AuthFrame title="Not set up yet" hint="Open the one-time link that Poolglass printed when it started." />;
  const { next = "/", sso } = await searchParams;
  const problem = SSO_PROBLEMS.get(String(sso));
  return (
    <AuthFrame title="Sign in">
      <Failure error={problem} />
      {hasSso && (
        <a className={buttonClass()} href={`/api/sso?${new URLSearchParams({ next: String(next) })}`}>
          Continue with single sign-on
        </a>
      )}
      <SignInForm />
    </AuthFrame>
  );
}
