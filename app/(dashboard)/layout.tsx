import Link from "next/link";
import type { ReactNode } from "react";
import { Brand } from "#components/shell/brand.tsx";
import { Tabs } from "#components/ui/tabs.tsx";

const TABS = [
  { href: "/", label: "Fleet", also: "/servers" },
  { href: "/incidents", label: "Incidents" },
  { href: "/pool", label: "Pool calculator" },
  { href: "/settings", label: "Settings" },
];

export default function DashboardLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <header className="border-b bg-surface">
        <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-8 px-4">
          <Link href="/" prefetch={false} className="py-2.5">
            <Brand />
          </Link>
          <Tabs label="Main" tabs={TABS} className="order-last w-full md:order-none md:w-auto" />
        </div>
      </header>
      <main className="mx-auto flex max-w-7xl flex-col gap-4 px-4 py-5">{children}</main>
    </>
  );
}
