import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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
