// Controls that every view uses: buttons, dialogs, the licences and downloads.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { say } from "../texts";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A sheet over the page, which is open for as long as it is drawn. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} aria-label={title} onClose={onClose}>
      <div class="dialog-top">
        <h2>{title}</h2>
        <button type="button" class="main close" onClick={() => element.current?.close()}>
          {say("done")}
        </button>
      </div>
      {children}
    </dialog>
  );
}

declare const LICENCES: string;

export function Licences(): JSX.Element {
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
