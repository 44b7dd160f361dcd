// The page's own texts, from locales/page.*.json. The engine translates its results itself.
//
// A catalogue has `texts`, whose placeholders are named in braces, and `labels`, which name each
// form field by its flag, and each value by the word that the program takes.

import english from "../../../locales/page.en.json";
import portuguese from "../../../locales/page.pt-BR.json";
import { current, type Language } from "./store";

export type TextKey = keyof typeof english.texts;

/** A key that a translation lacks is a type error here. */
const CATALOGUES: Record<Language, typeof english> = { en: english, "pt-BR": portuguese };

/** Translates a text, and fills in its placeholders. */
export function say(key: TextKey, values: Record<string, string | number> = {}): string {
  return CATALOGUES[current().language].texts[key].replace(/\{(\w+)\}/g, (_, name: string) =>
    String(values[name]),
  );
}

/** The label of a flag or a value. A value that has none, such as a number, is its own label. */
export function label(name: string): string {
  const labels: Record<string, string> = CATALOGUES[current().language].labels;
  return Object.hasOwn(labels, name) ? labels[name] : name;
}

/** The options that make the engine use the page's language and labels. */
export function localeOptions(lang = current().language) {
  return { lang, labels: CATALOGUES[lang].labels };
}

export function allLocales() {
  return [localeOptions("en"), localeOptions("pt-BR")];
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
