// What a run plots. It is too large to store, so it lasts until the next run or until the page is left.

import { createPictures } from "../../plot/web/pictures.js";

export function createPlots() {
  const { node, show, clear } = createPictures();
  let shown = {};
  node.classList.add("lc-plotted");
  return {
    node,
    /** Show just these pictures, which are given by name. */
    update(pictures = {}) {
      if (Object.keys(shown).some((name) => !Object.hasOwn(pictures, name))) clear(), shown = {};
      for (const [name, picture] of Object.entries(pictures)) if (picture !== shown[name]) show(picture);
      shown = pictures;
    },
  };
}
