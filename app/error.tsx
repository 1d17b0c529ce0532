"use client";

import { AuthFrame } from "#components/auth/auth-frame.tsx";
import { Button } from "#components/ui/button.tsx";

export default function PageFailed() {
  return (
    <AuthFrame
      title="This page failed"
      hint="Recording goes on. Poolglass's log or the browser's console has the cause."
    >
      <Button onClick={() => location.reload()}>Try again</Button>
    </AuthFrame>
  );
}
