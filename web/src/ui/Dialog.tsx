import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface DialogProps {
  /** The words on the button that opens it, and that button's class. */
  action: ComponentChildren;
  look?: "link" | "plain";
  /** What it leads to cannot be done for now. */
  idle?: boolean;
  title: ComponentChildren;
  children(close: () => void): ComponentChildren;
}

/** A button that opens a modal dialog. The browser keeps the focus in it, and gives it back afterwards. */
export function Dialog({ action, look = "link", idle, title, children }: DialogProps) {
  const [open, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    if (open) dialog.current?.showModal();
  }, [open]);
  return (
    <>
      <button type="button" class={look} aria-disabled={idle} onClick={() => idle || setOpen(true)}>
        {action}
      </button>
      {open && (
        <dialog class="card" ref={dialog} aria-labelledby={id} onClose={() => setOpen(false)}>
          <h2 id={id}>{title}</h2>
          {children(() => dialog.current?.close())}
        </dialog>
      )}
    </>
  );
}

interface ConfirmProps extends Omit<DialogProps, "children"> {
  yes: string;
  no: string;
  disabled?: boolean;
  onConfirm(): void;
  children: ComponentChildren;
}

/** Asks before something that cannot be undone. The safe answer comes before the other, so a hasty Enter is harmless. */
export function Confirm({ yes, no, disabled, onConfirm, children, ...dialog }: ConfirmProps) {
  return (
    <Dialog {...dialog}>
      {(close) => (
        <>
          {children}
          <div class="actions">
            <button type="button" onClick={close}>
              {no}
            </button>
            <button
              type="button"
              class="danger"
              disabled={disabled}
              onClick={() => {
                close();
                onConfirm();
              }}
            >
              {yes}
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}
