// The page as a whole: its language, its table, and which view is shown.

import { keep, kept } from "./address";
import { drawAdvise, updateAdvice } from "./advise";
import { drawCheck } from "./check";
import { byId } from "./dom";
import { drawFields, GAME, reported, tableFields, values } from "./fields";
import { drawSimulate, listFacts } from "./simulate";
import { label, language } from "./texts";

const VIEWS = ["simulate", "advise", "check"];

function showView(): void {
  const shown = VIEWS.includes(kept("view")) ? kept("view") : VIEWS[0];
  for (const view of VIEWS) {
    byId(view).hidden = view !== shown;
    byId(`to-${view}`).setAttribute("aria-pressed", `${view === shown}`);
  }
  if (shown === "advise") updateAdvice();
  if (shown === "simulate") reported("run", listFacts);
}

/** What was chosen for one game means nothing in the other. */
function changeGame(): void {
  const fields = document.querySelectorAll<HTMLInputElement>("#rule-fields [name]");
  const names = [...fields].map((field) => field.name);
  const others = ["strategy", "rival", "score", "where", "by", "seat", "suits", "taps"];
  for (const name of [...names, ...others]) keep(name, "");
  draw();
  byId("game-fields").querySelector("select")?.focus();
}

function draw(): void {
  document.documentElement.lang = language();
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
    element.textContent = label(element.dataset.text ?? "");
  }
  byId("language").lang = language() === "en" ? "pt-BR" : "en";
  byId("report").title = label("report");
  drawFields("game-fields", [GAME], changeGame);
  drawFields("rule-fields", tableFields(), showView);
  byId<HTMLDetailsElement>("rules").open ||= Object.keys(values(tableFields())).length > 0;
  drawSimulate();
  drawAdvise();
  drawCheck();
  showView();
}

for (const view of VIEWS) {
  byId(`to-${view}`).onclick = (): void => {
    keep("view", view);
    showView();
  };
}
byId("language").onclick = (): void => {
  keep("lang", byId("language").lang);
  draw();
};
window.onhashchange = draw;
draw();
