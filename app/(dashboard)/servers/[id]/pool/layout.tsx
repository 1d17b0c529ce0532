import { Tabs } from "#components/ui/tabs.tsx";

const PAGES = { "": "Size it", "/usage": "Reported usage", "/changes": "Did it work?" };

export default async function PoolLayout({ params, children }: LayoutProps<"/servers/[id]/pool">) {
  const { id } = await params;
  const tabs = Object.entries(PAGES).map(([path, label]) => ({ href: `/servers/${id}/pool${path}`, label }));
  return (
    <>
      <Tabs label="Pool" tabs={tabs} look="pills" />
      {children}
    </>
  );
}
