import { useSettings } from "../lib/settings.js";
import { useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { clamp, createProjection, minus, plus } from "./projection.js";

const MOST_PIXELS_PER_INCH = 160;
const MARGIN_REM = 0.6;
const WHOLE_TABLE = { zoom: 1, centre: null };
const handheld = matchMedia("(max-width: 599px)");

/** The seat that the viewer looks from, or "north". A narrow screen starts at the only side that a person plays. */
export function useViewpoint(sides) {
  const { viewpoint } = useSettings();
  if (viewpoint !== null) return sides[viewpoint] ? viewpoint : "north";
  const people = sides.filter((side) => !side.stand_in);
  return handheld.matches && people.length === 1 ? sides.indexOf(people[0]) : "north";
}

/** Which part of the table is on show, and which way up. `frame` is the ref for the element that it fills. */
export function useViewport(table, sides) {
  const facing = sides[useViewpoint(sides)]?.facing ?? 0;
  const turn = (facing + 270 * useSettings().quarterTurns) % 360;
  const frame = useRef();
  const size = useSize(frame);
  const [lens, setLens] = useState(WHOLE_TABLE);

  const [across, up] = turn % 180 === 90 ? [table.height, table.width] : [table.width, table.height];
  const margin = 2 * MARGIN_REM * size.rem;
  const fitted = Math.max(0.1, Math.min((size.width - margin) / across, (size.height - margin) / up));
  const middle = [table.width / 2, table.height / 2];
  const project = ({ zoom, centre }) =>
    createProjection({ ...size, turn, scale: fitted * zoom, centre: centre ?? middle });

  /** Zoom by `factor`, with what was under the screen point `from` ending under `to`. */
  function move(from, to, factor = 1) {
    setLens((before) => {
      const zoom = clamp(before.zoom * factor, 1, Math.max(2, MOST_PIXELS_PER_INCH / fitted));
      const slip = minus(project(before).toTable(from), project({ ...before, zoom }).toTable(to));
      const centre = plus(before.centre ?? middle, slip).map((value, axis) => {
        const play = middle[axis] * Math.min(1, zoom - 1);
        return clamp(value, middle[axis] - play, middle[axis] + play);
      });
      return { zoom, centre };
    });
  }

  const projection = project(lens);
  const screenMiddle = [size.width / 2, size.height / 2];
  return {
    frame,
    projection,
    upright: up > across,
    zoomed: lens.zoom > 1,
    move,
    zoom: (factor, on) => move(on ? projection.toScreen(on) : screenMiddle, screenMiddle, factor),
    reveal(at) {
      const [x, y] = projection.toScreen(at);
      if (Math.min(x, y, size.width - x, size.height - y) < size.rem) move([x, y], screenMiddle);
    },
    fit: () => setLens(WHOLE_TABLE),
  };
}

function useSize(frame) {
  const [size, setSize] = useState({ width: 0, height: 0, rem: 16 });
  useLayoutEffect(() => {
    const element = frame.current;
    function measure() {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setSize({ width: element.clientWidth, height: element.clientHeight, rem });
    }
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}
