import { useSettings } from "./settings.js";

export const CM_PER_INCH = 2.54;
const LENGTH = /(\d+\.(\d+)) in\b/g;

/** Gives a function that puts the lengths in one of the referee's sentences into the viewer's units. */
export function useSay() {
  return useSettings().units === "cm" ? inCentimetres : (sentence) => sentence;
}

function inCentimetres(sentence) {
  return sentence.replace(LENGTH, (_, length, places) => `${(length * CM_PER_INCH).toFixed(places.length)} cm`);
}

export const inches = (length, places = 1) => `${length.toFixed(places)} in`;

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function percent([numerator, denominator]) {
  const share = (100 * numerator) / denominator;
  if (share > 0 && share < 0.05) return "<0.1%";
  if (share < 100 && share >= 99.5) return ">99%";
  return `${share.toFixed(share < 10 ? 1 : 0)}%`;
}
