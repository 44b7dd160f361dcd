// The page's entry point: the tabs, the language button, and the current view.

import { render } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { CheckView } from "./check";
import { Button } from "./parts/controls";
import { SimulateView } from "./simulate/view";
import { goTo, setLanguage, useStore, VIEWS } from "./store";
import { TableView } from "./table/view";
import { say } from "./texts";

function App() {
  const { view, language, setups } = useStore();
  const other = language === "en" ? "pt-BR" : "en";
  useEffect(() => {
    document.documentElement.lang = language;
    document.title = `${say(view)} · simstats`;
  }, [view, language]);
  // "Simulate" and "Check" stay mounted behind the other tabs, so that their work goes on. The memo
  // keeps a tap at a table from redrawing them.
  const forms = useMemo(
    () => (
      <>
        <SimulateView setup={setups.simulate} isShown={view === "simulate"} />
        <CheckView setup={setups.check} isShown={view === "check"} />
      </>
    ),
    [view, language, setups.simulate, setups.check],
  );
  return (
    <>
      <header>
        <h1>simstats</h1>
        <nav>
          {VIEWS.map((name) => (
            <Button
              key={name}
              id={`to-${name}`}
              aria-current={name === view ? "page" : undefined}
              text={name}
              onClick={() => goTo(name)}
            />
          ))}
        </nav>
        <button
          type="button"
          id="language"
          lang={other}
          title={say("otherLanguage")}
          onClick={() => setLanguage(other)}
        >
          {other.slice(0, 2).toUpperCase()}
        </button>
      </header>
      <main>
        {(view === "advise" || view === "practice") && (
          <TableView key={view} view={view} setup={setups[view]} />
        )}
        {forms}
      </main>
    </>
  );
}

const app = document.getElementById("app");
if (app && document.getElementById("cannot-run")?.hidden) render(<App />, app);
