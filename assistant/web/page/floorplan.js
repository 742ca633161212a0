// Where each room goes on a map of two rows, so that rooms that join are side by side.

const ROWS = 2;
// What is wrong with a plan. The cheapest is drawn.
const SLANTED = 2; // a join between corners
const CROSSED = 12; // two of those that cross
const FAR = 20; // for each column that a join has to pass
const MOVED = 1.5; // a room that is not where it was before the newest was found
const MOST_TRIES = 30000;

const known = new Map();

function joinCost(a, b) {
  const across = Math.abs(a.column - b.column);
  return across > 1 ? FAR * (across - 1) : across && a.row !== b.row ? SLANTED : 0;
}

/** What it costs to put the next room in this cell, beside those already placed. */
function costOf(cell, placed, joins, before) {
  const room = placed.length;
  const at = (column, row) => placed.findIndex((each) => each.column === column && each.row === row);
  const was = before[room];
  let cost = was && (was.column !== cell.column || was.row !== cell.row) ? MOVED : 0;
  for (const other of joins[room].filter((each) => each < room).map((each) => placed[each])) {
    const own = joinCost(cell, other);
    const crosses = own === SLANTED && joins[at(cell.column, other.row)]?.includes(at(other.column, cell.row));
    cost += own + (crosses ? CROSSED : 0);
  }
  return cost;
}

/** A column and a row for each room, given the rooms that each one joins. */
export function floorplan(joins) {
  const key = JSON.stringify(joins);
  if (known.has(key) || !joins.length) return known.get(key) ?? [];
  const last = joins.length - 1;
  const before = floorplan(joins.slice(0, last).map((others) => others.filter((other) => other < last)));
  const columns = Math.max(3, Math.ceil((joins.length + 1) / ROWS));
  const cells = Array.from({ length: columns * ROWS }, (_, n) => ({ column: Math.floor(n / ROWS), row: n % ROWS }));
  let best = { cost: Infinity };
  let tries = 0;
  function place(placed, cost) {
    if (placed.length === joins.length) return (best = { cost, placed });
    const free = cells.filter((cell) => !placed.includes(cell));
    const priced = free.map((cell) => [cell, cost + costOf(cell, placed, joins, before)]);
    for (const [cell, total] of priced.sort((a, b) => a[1] - b[1])) {
      if (total < best.cost && tries++ < MOST_TRIES) place([...placed, cell], total);
    }
  }
  place([], 0);
  known.set(key, best.placed);
  return best.placed;
}
