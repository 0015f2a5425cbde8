import { useLayoutEffect, useRef } from "./ui.js";

/** Page-wide keys, as `{key: action}`. They rest while someone types or a dialog is open. */
export function useShortcuts(actions, type = "keydown") {
  const latest = useRef();
  latest.current = actions;
  useLayoutEffect(() => {
    function act(event) {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target.closest?.("input, select, textarea") || document.querySelector("dialog[open]")) return;
      const action = latest.current[event.key.length === 1 ? event.key.toLowerCase() : event.key];
      if (!action) return;
      event.preventDefault();
      action(event);
    }
    addEventListener(type, act);
    return () => removeEventListener(type, act);
  }, []);
}
