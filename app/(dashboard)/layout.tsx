import type { ReactNode } from "react";
import { currentActor } from "#app/page-data.ts";
import { RoleProvider } from "#components/auth/actor.tsx";
import { SignOut } from "#components/auth/sign-out.tsx";
import { Brand } from "#components/shell/brand.tsx";
import { Frame } from "#components/shell/frame.tsx";
import { Link } from "#components/ui/link.tsx";
import { Tabs } from "#components/ui/tabs.tsx";

const TABS = [
  { href: "/", label: "Fleet", also: "/servers" },
  { href: "/incidents", label: "Incidents" },
  { href: "/diagnose", label: "Diagnose" },
  { href: "/pool", label: "Pool", ending: "calculator" },
  { href: "/dumps", label: "RDB", ending: "files" },
  { href: "/settings", label: "Settings" },
];

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  const header = (
    <>
      <Link href="/" className="rounded">
        <Brand />
      </Link>
      <Tabs label="Main" tabs={TABS} className="order-last w-full md:order-none md:w-auto" />
      <SignOut />
    </>
  );
  return (
    <Frame header={header}>
      <RoleProvider as={(await currentActor())?.role ?? "viewer"}>{children}</RoleProvider>
    </Frame>
  );
}
