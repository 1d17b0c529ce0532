import type { ReactNode } from "react";
import { KeyTabs } from "#components/keys/key-tabs.tsx";

export default function KeysLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <KeyTabs />
      {children}
    </>
  );
}
