// match3's default board as an array of colours, row by row. The room and its players share it.
export const side = 8;
export const palette = ["red", "green", "blue", "yellow", "purple", "orange"];
export const gap = -1;

export const cellOf = (index) => [index % side, Math.floor(index / side)];
export const indexOf = ([x, y]) => y * side + x;

function reach(colours, x, y, dx, dy, colour) {
  let count = 0;
  for (x += dx, y += dy; x >= 0 && x < side && y >= 0 && y < side; x += dx, y += dy) {
    if (colours[y * side + x] !== colour) break;
    count++;
  }
  return count;
}

/** How many pieces are in runs through the cell. */
export function runThrough(colours, index) {
  const x = index % side;
  const y = (index - x) / side;
  const colour = colours[index];
  const row = reach(colours, x, y, -1, 0, colour) + reach(colours, x, y, 1, 0, colour);
  const column = reach(colours, x, y, 0, -1, colour) + reach(colours, x, y, 0, 1, colour);
  const others = (row >= 2 ? row : 0) + (column >= 2 ? column : 0);
  return others && others + 1;
}

export function exchange(values, a, b) {
  const first = values[a];
  values[a] = values[b];
  values[b] = first;
}

export function piecesMatched(colours, from, to) {
  if (colours[from] === colours[to]) return 0;
  exchange(colours, from, to);
  const count = runThrough(colours, from) + runThrough(colours, to);
  exchange(colours, from, to);
  return count;
}

export const swaps = [];
for (let from = 0; from < side * side; from++) {
  if ((from + 1) % side > 0) swaps.push({ from, to: from + 1 });
  if (from + side < side * side) swaps.push({ from, to: from + side });
}
