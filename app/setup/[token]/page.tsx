import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { AuthFrame } from "#components/auth/auth-frame.tsx";
import { SetupForm } from "#components/auth/setup-form.tsx";
import { runtime } from "#lib/runtime/handle.ts";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage({ params }: PageProps<"/setup/[token]">) {
  const { token } = await params;
  if (!runtime().auth.isSetupToken(token)) redirect("/sign-in");
  return (
    <AuthFrame title="Choose the admin password" hint="This link works once.">
      <SetupForm token={token} />
    </AuthFrame>
  );
}
