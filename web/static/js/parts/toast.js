import { createStore } from "../lib/store.js";
import { html, useEffect } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { Icon, Tool } from "./icon.js";

const SHOWN_MS = 7000;
const store = createStore(null);

/** Show why something that the player asked for was not done. */
export const complain = (error) => store.set(error);

export function Toast() {
  const error = store.use();
  const say = useSay();
  const dismiss = () => store.set(null);
  useEffect(() => {
    const timer = error && setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [error]);
  if (!error) return null;
  return html`<div class="toast" role="alert">
    <${Icon} name="warning" /><p>${say(error.message)}</p><${Tool} icon="close" label="Dismiss" onClick=${dismiss} />
  </div>`;
}
