// The page's icons, as line drawings on a 20 × 20 grid.

import { h } from "../core/dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  add: "M10 4v12M4 10h12",
  alignBottom: "M3 17h14M5 4h4v10H5zM12 8h3v6h-3z",
  alignCentre: "M10 2v3M10 9v3M10 15v3M4 5h12v4H4zM6.5 12h7v3h-7z",
  alignLeft: "M3 3v14M6 5h10v4H6zM6 12h6v3H6z",
  alignMiddle: "M2 10h3M9 10h3M15 10h3M5 4h4v12H5zM12 6.5h3v7h-3z",
  alignRight: "M17 3v14M4 5h10v4H4zM8 12h6v3H8z",
  alignTop: "M3 3h14M5 6h4v10H5zM12 6h3v6h-3z",
  back: "M9 4l-6 6 6 6M3 10h14",
  bold: "M6 4h4.5a3 3 0 0 1 0 6H6zM6 10h5.5a3 3 0 0 1 0 6H6zM7 4v12",
  bullets: "M8 5h9M8 10h9M8 15h9M3.5 5h.5M3.5 10h.5M3.5 15h.5",
  callout: "M3 4h14v12H3zM4.5 4v12M8 8h6M8 12h4",
  cards: "M8 3.5h8.5v12H8zM5.5 6L2.5 7l3.3 10.5 2-.6",
  check: "M4 10.5l4 4 8-9",
  circle: "M10 3.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13",
  close: "M5 5l10 10M15 5L5 15",
  copy: "M7 7h10v10H7zM4 13H3V3h10v1",
  down: "M5 7.5l5 5 5-5",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  error: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M10 6v5M10 13.8v.2",
  find: "M8.5 3.5a5 5 0 1 0 0 10 5 5 0 0 0 0-10M12.2 12.2L17 17",
  group: "M3 6V3h3M14 3h3v3M17 14v3h-3M6 17H3v-3M7 7h6v6H7z",
  heading: "M5 4v12M15 4v12M5 10h10",
  hexagon: "M6.5 4h7l3.5 6-3.5 6h-7L3 10z",
  hidden: "M3 9c4 5 10 5 14 0M5.5 11.5L4 14M10 13v2.5M14.5 11.5L16 14",
  image: "M3 4h14v12H3zM3 14l4.5-4.5 4 4 2-2L17 15M13 7.4v.2",
  italic: "M8.5 4h6M5.5 16h6M11.5 4l-3 12",
  left: "M12.5 5l-5 5 5 5",
  line: "M4 16L16 4",
  more: "M4.5 10h.2M9.9 10h.2M15.3 10h.2",
  note: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M10 9.5v4.5M10 6.3v.2",
  numbers: "M9 5.5h8M9 14.5h8M3.2 4l1.3-1v5M3 12.5c1-1.5 3.5-.3 2.2 1.5L3 17h3",
  path: "M3 15C5 2 11 4 10 10s5 7 7-5",
  rect: "M3 5h14v10H3z",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h2",
  right: "M7.5 5l5 5-5 5",
  search: "M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M12.5 12.5L17 17",
  shown: "M2.5 10c4-6.5 11-6.5 15 0-4 6.5-11 6.5-15 0M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  smile:
    "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M7.5 7.8v.6M12.5 7.8v.6M6.8 12c1.6 2.2 4.8 2.2 6.4 0",
  table: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
  text: "M4 6V4h12v2M10 4v12M7.5 16h5",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 11h7.6l.7-11",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8h-2",
  up: "M5 12.5l5-5 5 5",
  warning: "M10 3l8 14H2zM10 8v4M10 14.5v.2",
  zoomIn: "M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M12.5 12.5L17 17M6 8.5h5M8.5 6v5",
  zoomOut: "M8.5 3a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M12.5 12.5L17 17M6 8.5h5",
};

/** @param {string} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 20 20", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}
