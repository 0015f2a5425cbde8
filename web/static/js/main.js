import { useRoute } from "./lib/route.js";
import { useStream } from "./lib/stream.js";
import { html, render } from "./lib/ui.js";
import { Bar } from "./pages/bar.js";
import { Matches } from "./pages/matches.js";
import { NewMatch } from "./pages/new-match.js";
import { Replay } from "./pages/replay.js";
import { Sides } from "./parts/sides.js";
import { Toast } from "./parts/toast.js";
import { useSetupEntry } from "./setup/entry.js";
import { SetupPage } from "./setup/setup-page.js";
import { TablePage } from "./table/table-page.js";

function App() {
  const { view, demo, connected } = useStream();
  const [page, match, step] = useRoute();
  const canSetUp = useSetupEntry(view);

  function content() {
    if (!view) return html`<main class="page"><p class="waiting">Finding the table…</p></main>`;
    if (page === "setup" && !demo) return html`<${SetupPage} step=${match} view=${view} />`;
    if (page === "new") return html`<${NewMatch} view=${view} demo=${demo} />`;
    if (page === "matches" && match) return html`<${Replay} key=${match} match=${match} step=${step} view=${view} />`;
    if (page === "matches") return html`<${Matches} view=${view} />`;
    return html`<${TablePage} view=${view} demo=${demo} />`;
  }

  return html`<${Sides.Provider} value=${view?.match?.sides ?? []}>
    <${Bar} page=${page} match=${view?.match} demo=${demo} canSetUp=${canSetUp} />
    ${content()}
    ${!connected && html`<p class="offline" role="alert">Reconnecting to the table… What you see may be out of date.</p>`}
    <${Toast} />
  <//>`;
}

render(html`<${App} />`, document.querySelector(".app"));
