import { AuthFrame } from "#components/auth/auth-frame.tsx";

export default function ShareNotFound() {
  return (
    <AuthFrame
      title="This link does not open"
      hint="It has expired, was revoked or is incomplete. Ask its sender for a new one."
    />
  );
}
