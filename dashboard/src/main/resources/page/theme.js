// Light or dark: as the system has it, until the user chooses.

import { byId, setText } from "./dom.js";

const system = matchMedia("(prefers-color-scheme: dark)");

/** @param {() => void} repaint for what is drawn rather than styled */
export function followTheme(repaint) {
  const current = () => localStorage.getItem("juggle.theme") ?? (system.matches ? "dark" : "light");
  const apply = () => {
    document.documentElement.dataset.theme = current();
    setText(byId("theme"), current() === "dark" ? "Light theme" : "Dark theme");
    repaint();
  };
  byId("theme").addEventListener("click", () => {
    localStorage.setItem("juggle.theme", current() === "dark" ? "light" : "dark");
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
