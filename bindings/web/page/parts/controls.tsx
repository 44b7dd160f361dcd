// Controls that every view uses: buttons, dialogs, the licences and downloads.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { say, type TextKey } from "../texts";

export type ButtonProps = JSX.IntrinsicElements["button"];

/** A button that shows one of the page's texts, and submits no form unless its `type` says so. */
export function Button({ text, ...attributes }: ButtonProps & { text: TextKey }) {
  return (
    <button type="button" {...attributes}>
      {say(text)}
    </button>
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} aria-label={title} onClose={onClose}>
      <div class="dialog-top">
        <h2>{title}</h2>
        <Button class="main close" text="done" onClick={() => element.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}

declare const LICENCES: string;

export function Licences() {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="licences" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{say("licences")}</summary>
      {isOpen && <pre lang="en">{LICENCES}</pre>}
    </details>
  );
}

/** Offers a CSV as a download. */
export function save(name: string, csv: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  link.download = name;
  link.click();
}
