import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTask } from "./task";

interface ModalProps {
  title: ComponentChildren;
  look?: "drawer" | "broad";
  onClose(): void;
  children(close: () => void): ComponentChildren;
}

/** A dialog that is open while it is rendered. It outlives the button that opened it, which a poll may take away. */
export function Modal({ title, look, onClose, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog class={`card ${look ?? ""}`} ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div class="bar">
        <h2 id={id}>{title}</h2>
        {look && (
          <button type="button" onClick={close}>
            Close
          </button>
        )}
      </div>
      {children(close)}
    </dialog>
  );
}

interface AskProps {
  title: ComponentChildren;
  /** The words on the button that does it. */
  yes: string;
  danger?: boolean;
  act(form: Form): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

export class Form extends FormData {
  text(name: string): string {
    return String(this.get(name) ?? "");
  }
}

/** A form in a dialog. It closes once the server has agreed; a refusal is shown, with all that was typed. */
export function Ask({ title, yes, danger, act, onClose, children }: AskProps) {
  const task = useTask();
  const submit = (event: Event, close: () => void) => {
    event.preventDefault();
    const form = new Form(event.currentTarget as HTMLFormElement);
    task.run("Asking the server…", () => act(form).then(close));
  };
  return (
    <Modal title={title} onClose={onClose}>
      {(close) => (
        <form onSubmit={(event) => submit(event, close)}>
          {children}
          {task.report}
          <div class="actions">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button type="submit" class={danger ? "danger" : "primary"} aria-disabled={task.busy}>
              {yes}
            </button>
          </div>
        </form>
      )}
    </Modal>
  );
}

interface AskButtonProps extends Omit<AskProps, "onClose"> {
  action: string;
  /** Its name in full, if there are others with the same words. */
  label?: string;
  look?: "link" | "primary";
}

export function AskButton({ action, label, look, ...ask }: AskButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={look} aria-label={label} onClick={() => setOpen(true)}>
        {action}
      </button>
      {open && <Ask {...ask} onClose={() => setOpen(false)} />}
    </>
  );
}
