// Controls that every view uses: buttons, tools, dialogs, the licences and downloads.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSheet } from "../history";
import { current, set } from "../store";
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

const ICONS = {
  home: "M3 11l9-8 9 8M5.5 9.5V20h4.5v-6h4v6h4.5V9.5",
  hints: "M9.5 20.5h5M9 17c0-2.5-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 5-3 7.5Z",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-4",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h4",
};

/** A button that shows an icon, and has the text of the same name as its label. */
export function Tool({ icon, ...attributes }: ButtonProps & { icon: keyof typeof ICONS }) {
  return (
    <button type="button" id={icon} class="tool" title={say(icon)} {...attributes}>
      <svg viewBox="0 0 24 24" role="img" aria-label={say(icon)}>
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

export function LanguageButton() {
  const language = current().language === "en" ? "pt-BR" : "en";
  const onClick = (): void => set({ language });
  return (
    <Button id="language" class="quiet" lang={language} text="otherLanguage" onClick={onClick} />
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  /** Applies what was entered. Only "Done" calls it, and only once that `isReady`. */
  onDone?(): void;
  isReady?: boolean;
  children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. Back closes it. */
export function Dialog({ title, onClose, onDone, isReady = true, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  const close = (): void => element.current?.close();
  useSheet(close);
  const done = (): void => {
    onDone?.();
    close();
  };
  return (
    <dialog ref={element} aria-label={title} onClose={onClose}>
      <div class="dialog-top">
        <h2>{title}</h2>
        {onDone && <Button class="quiet" text="cancel" onClick={close} />}
        <Button class="main close" text="done" disabled={!isReady} onClick={done} />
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
