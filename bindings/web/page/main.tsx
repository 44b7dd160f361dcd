// The page's entry point: the current view, and the bar above those that are not tables.

import { render } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { CheckView } from "./check";
import { Home } from "./home";
import { Button, LanguageButton, Tool } from "./parts/controls";
import { SimulateView } from "./simulate/view";
import { set, useStore } from "./store";
import { TableView } from "./table/view";
import { say } from "./texts";

const TABS = ["simulate", "check"] as const;

function App() {
  const { view, language, setups, typed } = useStore();
  useEffect(() => {
    document.documentElement.lang = language;
    document.title = view === "home" ? "simstats" : `${say(view)} · simstats`;
  }, [view, language]);
  // "Simulate" and "Check" stay mounted behind the other views, so that their work goes on. The
  // memo keeps a tap at a table from redrawing them.
  const forms = useMemo(
    () => (
      <>
        <SimulateView setup={setups.simulate} isShown={view === "simulate"} />
        <CheckView setup={setups.check} text={typed} isShown={view === "check"} />
      </>
    ),
    [view, language, setups.simulate, setups.check, typed],
  );
  return (
    <>
      {(view === "simulate" || view === "check") && (
        <header>
          <Tool icon="home" onClick={() => set({ view: "home" })} />
          <h1>simstats</h1>
          <nav>
            {TABS.map((name) => (
              <Button
                key={name}
                id={`to-${name}`}
                aria-current={name === view ? "page" : undefined}
                text={name}
                onClick={() => set({ view: name })}
              />
            ))}
          </nav>
          <LanguageButton />
        </header>
      )}
      <main>
        {view === "home" && <Home />}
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
