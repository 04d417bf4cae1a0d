// The marking page.

import { openDesk } from "./desk.js";
import { $ } from "./dom.js";
import { isFrame, tellParent } from "./latest.js";

const data = JSON.parse($("data").textContent);
if (isFrame) tellParent(data);
else openDesk(data);
