import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { say } from "../texts";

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
