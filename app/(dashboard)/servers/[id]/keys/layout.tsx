import { Tabs } from "#components/ui/tabs.tsx";

const PAGES = { "": "Reports", "/watches": "Watches", "/inspector": "Inspector" };

export default async function KeysLayout({ params, children }: LayoutProps<"/servers/[id]/keys">) {
  const { id } = await params;
  const tabs = Object.entries(PAGES).map(([path, label]) => ({ href: `/servers/${id}/keys${path}`, label }));
  return (
    <>
      <Tabs label="Keys" tabs={tabs} look="pills" />
      {children}
    </>
  );
}
