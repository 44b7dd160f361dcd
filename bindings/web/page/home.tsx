// The first screen: the page's name, and its three uses.

import type { ComponentChildren } from "preact";
import { Button, LanguageButton, Licences } from "./parts/controls";
import { Piece } from "./parts/pieces";
import { chooseGame, set, type View } from "./store";
import { label, say } from "./texts";

type Use = "practice" | "advise" | "simulate";

function Card({ use, children }: { use: Use; children: ComponentChildren }) {
  return (
    <div class={`use ${use}`}>
      <h2>{say(`use_${use}`)}</h2>
      <p>{say(`about_${use}`)}</p>
      <div class="row">{children}</div>
    </div>
  );
}

function Games({ view }: { view: View }) {
  const open = (game: string): void => {
    chooseGame(view, game);
    set({ view });
  };
  return ["domino", "truco"].map((game) => (
    <button type="button" key={game} id={`${view}-${game}`} onClick={() => open(game)}>
      {label(game)}
    </button>
  ));
}

export function Home() {
  return (
    <section id="start">
      <LanguageButton />
      <div class="fan" aria-hidden="true">
        {["6x6", "7c", "4p", "Ae", "5x3"].map((word) => (
          <Piece key={word} word={word} isUpright />
        ))}
      </div>
      <h1>simstats</h1>
      <p>{say("tagline")}</p>
      <div class="uses">
        <Card use="practice">
          <Games view="practice" />
        </Card>
        <Card use="advise">
          <Games view="advise" />
        </Card>
        <Card use="simulate">
          {(["simulate", "check"] as const).map((view) => (
            <Button key={view} id={`to-${view}`} text={view} onClick={() => set({ view })} />
          ))}
        </Card>
      </div>
      <Licences />
    </section>
  );
}
