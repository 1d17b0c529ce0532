import { load } from "#app/page-data.ts";
import { StatusPage } from "#components/settings/status.tsx";

export default async function Status() {
  return <StatusPage initial={await load(({ health }) => health.read())} />;
}
