// The only script of an exam's paper or key, which has it only if a drill has a picture.

import { drawSketches } from "../../../lclib/exercises/drills/web/boxes.js";

drawSketches(document);
