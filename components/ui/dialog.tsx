"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { useIsAdmin } from "#components/auth/actor.tsx";
import { Button } from "./button.tsx";

type DialogProps = { title: string; onClose: () => void; children: ReactNode };

function showModal(dialog: HTMLDialogElement) {
  dialog.showModal();
  // Only closing gives the focus back to what opened it. Being removed does not.
  return () => dialog.close();
}

export function Dialog({ title, onClose, children }: DialogProps) {
  return (
    <dialog
      ref={showModal}
      aria-label={title}
      // React hands a nested dialog's event to this one too.
      onClose={({ target, currentTarget }) => target === currentTarget && onClose()}
      className="whitespace-normal font-normal m-auto w-[min(36rem,calc(100vw-2rem))] rounded-xl border border-control bg-surface p-5 text-left text-ink shadow-2xl backdrop:bg-[#000]/50"
    >
      <h2 className="wrap-anywhere mb-4 pr-8 font-semibold text-base">{title}</h2>
      {children}
      <button
        type="button"
        aria-label="Close"
        onClick={(event) => event.currentTarget.closest("dialog")?.close()}
        className="absolute top-3 right-3 size-8 cursor-pointer rounded-lg text-lg text-muted hover:bg-sunken"
      >
        ×
      </button>
    </dialog>
  );
}

type DialogButtonProps = Omit<ComponentProps<typeof Button>, "children"> & {
  label: string;
  title?: string;
  /** Dialogs change things, so a viewer is offered only those that say otherwise. */
  forViewers?: boolean;
  children: (close: () => void) => ReactNode;
};

export function DialogButton({ label, title = label, forViewers, children, ...button }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  if (!useIsAdmin() && !forViewers) return null;
  const close = () => setOpen(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}
