// The page's own words, in its language. Results come worded by the engine.

import { current } from "../store";
import * as english from "./english";
import * as portuguese from "./portuguese";

export type TextName = keyof typeof english.TEXTS;

function catalogue(): typeof english {
  return current().language === "en" ? english : portuguese;
}

export function say(name: TextName, values: Record<string, string | number> = {}): string {
  return catalogue().TEXTS[name].replace(/\{(\w+)\}/g, (_, gap: string) => String(values[gap]));
}

/** Of a field by its flag, or of a value. One that has none, such as a number, stands for itself. */
export function label(name: string): string {
  const labels: Record<string, string> = catalogue().LABELS;
  return Object.hasOwn(labels, name) ? labels[name] : name;
}

/** What makes the engine speak as the page does. */
export function wording(): { lang: "en" | "pt-BR"; labels: Record<string, string> } {
  return { lang: current().language, labels: catalogue().LABELS };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
