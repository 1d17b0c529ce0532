import { Inspector } from "#components/keys/inspector.tsx";

export default function InspectorPage() {
  return <Inspector />;
}
