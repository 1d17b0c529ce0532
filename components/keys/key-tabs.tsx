"use client";

import { useServer } from "#components/servers/use-server.ts";
import { Tabs } from "#components/ui/tabs.tsx";
import { keysPage } from "./links.tsx";

const PAGES = { "": "Reports", "/watches": "Watches", "/inspector": "Inspector" };

export function KeyTabs() {
  const { server } = useServer();
  const tabs = Object.entries(PAGES).map(([path, label]) => ({ href: keysPage(server.id) + path, label }));
  return <Tabs label="Keys" tabs={tabs} className="-mt-3" />;
}
