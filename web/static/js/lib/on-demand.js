import { createStore } from "./store.js";
import { html, useLayoutEffect } from "./ui.js";

const FAILED = "That page could not be fetched. Check the Wi-Fi, and reload.";

/** The component `name` of a module that is fetched when it is first shown, so that a phone reaches the table sooner. */
export function onDemand(name, fetchModule) {
  const fetched = createStore({});
  return (props) => {
    const { module, failed } = fetched.use();
    useLayoutEffect(() => {
      if (module) return;
      fetchModule().then(
        (module) => fetched.set({ module }),
        () => fetched.set({ failed: true }),
      );
    }, []);
    if (module) return html`<${module[name]} ...${props} />`;
    return html`<main class="page"><p class="waiting">${failed ? FAILED : "Opening…"}</p></main>`;
  };
}
