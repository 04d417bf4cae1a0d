// Read pages of cells from standard input, and print what tracing.js makes of each page's last cell.
// The plan is for the cell that is marked `run`, if one is.

import { statementsOf } from "../../lclib/page/web/names.js";
import { createTracer } from "../../lclib/page/web/tracing.js";

const traced = (await new Response(Deno.stdin.readable).json()).map((cells) => {
  const rows = cells.map((cell, i) => ({ role: "cell", key: String(i), ...cell, edited: cell.source !== cell.book }));
  const tracer = createTracer(rows), { earlier, basis } = tracer.trace(rows.at(-1));
  const names = statementsOf(rows.at(-1).source).map(({ binds, reads }) => [[...binds].sort(), [...reads].sort()]);
  const restsOn = [...new Set(earlier.filter((s) => s.mine).map((s) => rows.indexOf(s.row)))];
  return { plan: tracer.plan(rows.find((row) => row.run) ?? rows.at(-1)), basis, restsOn, names };
});
console.log(JSON.stringify(traced));
