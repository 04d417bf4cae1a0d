// The marking page.

import { openDesk } from "./desk.js";
import { isFrame, tellParent } from "./latest.js";
import { $ } from "./template.js";

const data = JSON.parse($("data").textContent);
if (isFrame) tellParent(data);
else openDesk(data);
