import type { Metadata } from "next";
import { load } from "#app/page-data.ts";
import { PasswordForm } from "#components/auth/password-form.tsx";
import { Card } from "#components/ui/card.tsx";

export const metadata: Metadata = { title: "Account" };

export default function AccountPage() {
  return load(async (_, { name, role, username }) => (
    <Card
      title={name}
      hint={
        role === "admin"
          ? "You are an admin."
          : "You are a viewer: you can read everything, and an admin makes changes."
      }
    >
      {username && <PasswordForm />}
    </Card>
  ));
}
