import { changeSettings, useSettings } from "../lib/settings.js";
import { useShortcuts } from "../lib/shortcuts.js";
import { html } from "../lib/ui.js";
import { Tool } from "../parts/icon.js";

const ZOOM_STEP = 1.6;

/** Turn, zoom and fit. Zooming in centres on `focus`, if there is one. */
export function ViewTools({ viewport, focus }) {
  const { quarterTurns } = useSettings();
  const turn = () => changeSettings({ quarterTurns: (quarterTurns + 1) % 4 });
  const zoomIn = () => viewport.zoom(ZOOM_STEP, focus);
  const zoomOut = () => viewport.zoom(1 / ZOOM_STEP);
  useShortcuts({ t: turn, "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: viewport.fit });
  return html`
    <${Tool} icon="turn" caption="Turn" label="Turn the table a quarter" onClick=${turn} />
    <${Tool} icon="zoom-in" caption="Zoom" label="Zoom in" onClick=${zoomIn} />
    <${Tool} icon="fit" caption="Fit" label="Fit the whole table" disabled=${!viewport.zoomed} onClick=${viewport.fit} />
  `;
}
