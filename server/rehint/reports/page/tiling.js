// Where things go on the map. A box has x, y, width and height.

function worstShape(total, largest, smallest, side) {
  return Math.max((side * side * largest) / (total * total), (total * total) / (side * side * smallest));
}

/** A box for each size, largest first: the squarified treemap of Bruls, Huizing and van Wijk. */
export function squarify(sizes, { x, y, width, height }) {
  const scale = (width * height) / sizes.reduce((total, size) => total + size, 0);
  const areas = sizes.map((size) => size * scale);
  const boxes = [];
  while (boxes.length < areas.length) {
    const [start, side] = [boxes.length, Math.min(width, height)];
    let [end, total] = [start + 1, areas[start]];
    const shape = (rowArea, last) => worstShape(rowArea, areas[start], areas[last], side);
    while (end < areas.length && shape(total + areas[end], end) <= shape(total, end - 1)) total += areas[end++];
    const [depth, isColumn] = [total / side, width >= height];
    let along = 0;
    for (const length of areas.slice(start, end).map((area) => area / depth)) {
      boxes.push(isColumn ? { x, y: y + along, width: depth, height: length } : { x: x + along, y, width: length, height: depth });
      along += length;
    }
    if (isColumn) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return boxes;
}

function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** A box of this size on the tile or touching it, within the frame and clear of the taken ones; if there is one. */
export function placeLabel(size, tile, frame, taken) {
  const [middleX, middleY] = [tile.x + (tile.width - size.width) / 2, tile.y + (tile.height - size.height) / 2];
  const rows = [tile.y - size.height, tile.y + tile.height];
  if (tile.height > 1.5 * size.height) rows.unshift(middleY, tile.y + 1, tile.y + tile.height - size.height - 1);
  const spots = rows.flatMap((y) => [middleX, tile.x, tile.x + tile.width - size.width].map((x) => ({ x, y })));
  spots.push({ x: tile.x + tile.width, y: middleY }, { x: tile.x - size.width, y: middleY });
  return spots
    .map(({ x, y }) => ({ ...size, x: Math.max(0, Math.min(frame.width - size.width, x)), y }))
    .find((box) => box.y >= 0 && box.y + box.height <= frame.height && !taken.some((other) => overlap(box, other)));
}
