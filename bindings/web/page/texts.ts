// The language of the page: the address's, or else the browser's.

import { kept } from "./address";
import { ENGLISH } from "./english";
import { PORTUGUESE } from "./portuguese";

type Name = keyof typeof ENGLISH;

export function language(): "en" | "pt-BR" {
  return (kept("lang") || navigator.language).toLowerCase().startsWith("pt") ? "pt-BR" : "en";
}

export function say(name: Name): string {
  return (language() === "en" ? ENGLISH : PORTUGUESE)[name];
}

/** A value with no text, such as a number, stands for itself. */
export function label(name: string): string {
  return Object.hasOwn(ENGLISH, name) ? say(name as Name) : name;
}

/** The words for each field and each value, by the engine's names for them. */
export function labels(): Record<string, string> {
  return language() === "en" ? ENGLISH : PORTUGUESE;
}
