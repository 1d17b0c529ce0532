import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { AuthFrame } from "#components/auth/auth-frame.tsx";
import { SetupForm } from "#components/auth/setup-form.tsx";
import { runtime } from "#lib/runtime/handle.ts";

export const metadata: Metadata = { title: "Set up" };

export default async function SetupPage({ params }: PageProps<"/setup/[token]">) {
  const { token } = await params;
  const username = (await runtime().auth.invitee(token)) ?? redirect("/sign-in");
  return (
    <AuthFrame title="Choose your password" hint="This link works once.">
      <SetupForm token={token} username={username} />
    </AuthFrame>
  );
}
