// The pictures in an answer.

import { html } from "../../../lclib/web/dom.js";

/** Phones save many a page on its side. */
export function turnPictures(answer) {
  for (const picture of answer.querySelectorAll("img, canvas")) {
    const [width, height] = [picture.naturalHeight ?? picture.height, picture.naturalWidth ?? picture.width];
    if (!width) continue;
    const turned = html("canvas", { width, height });
    const pen = turned.getContext("2d");
    pen.setTransform(0, 1, -1, 0, width, 0);
    pen.drawImage(picture, 0, 0);
    picture.replaceWith(turned);
  }
}

export function zoom({ target }) {
  if (target.matches("img, canvas")) target.classList.toggle("large");
}
