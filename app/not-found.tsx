import { AuthFrame } from "#components/auth/auth-frame.tsx";
import { Link } from "#components/ui/link.tsx";

export default function NotFound() {
  return (
    <AuthFrame title="There is no such page" hint="What it showed may have been removed.">
      <Link href="/">Go to the fleet</Link>
    </AuthFrame>
  );
}
