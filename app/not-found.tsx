import Link from "next/link";
import { AuthFrame } from "#components/auth/auth-frame.tsx";

export default function NotFound() {
  return (
    <AuthFrame title="There is no such page" hint="What it showed may have been removed.">
      <Link href="/" className="link">
        Go to the fleet
      </Link>
    </AuthFrame>
  );
}
