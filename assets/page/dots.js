// The dots of one lane. A dot's x and y are shares of the canvas, and its share is that of its class above it.

const NARROW = 520; // pixels of axis, under which the phone's layout is the nearer one

const layoutOf = (lane, element) => lane.layouts[element.clientWidth < NARROW ? 0 : 1];

function piledDots(lane, layout, side) {
  const { x, y, opacity, steps } = layout.classes[side];
  let rank = 0;
  return steps.map((step, index) => ({
    x: x[index] / layout.width,
    y: y[index] / layout.height,
    opacity: pick(opacity, index),
    share: (rank += step) / lane.cases[side],
    cell: CELLS[rank < pick(lane.flagged)[side] ? side : side + 2],
  }));
}

function gatheredDots(lane, layout, side) {
  const { x, y } = layout.classes[side];
  const flagged = pick(layout.flaggedDots)[side];
  return x.map((_, index) => {
    const [slot, mirror] = index < flagged ? [flagged - 1 - index, -1] : [index - flagged, 1];
    return {
      x: pick(layout.divider) + (mirror * x[slot]) / layout.width,
      y: y[slot] / layout.height,
      opacity: 1,
      share: (index + 0.5) / x.length,
      cell: CELLS[index < flagged ? side : side + 2],
    };
  });
}

/** Move each dot part of the way from where the same cases stood in the last scene. */
function inFlight(now) {
  const from = flight.from.dots;
  if (!from || flight.done >= 1) return now;
  const classes = now.classes.map((dots, side) => {
    const before = from.classes[side];
    let near = 0;
    return dots.map((dot) => {
      while (near + 1 < before.length && before[near].share < dot.share) near++;
      const start = before[near] ?? dot;
      return { ...dot, x: mixed(start.x, dot.x), y: mixed(start.y, dot.y) };
    });
  });
  return { classes, pitch: mixed(from.pitch, now.pitch) };
}

function paintDots(canvas, { classes, pitch }) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const radius = 0.43 * pitch * width;
  const batches = new Map();
  for (const { x, y, cell, opacity } of classes.flat()) {
    const look = page.scene.build.coloured ? `${cell} ${isLit(cell) ? opacity : opacity / 4}` : `muted ${opacity * 0.85}`;
    if (!batches.has(look)) batches.set(look, new Path2D());
    batches.get(look).moveTo(x * width + radius, y * height);
    batches.get(look).arc(x * width, y * height, radius, 0, 2 * Math.PI);
  }
  context.clearRect(0, 0, width, height);
  for (const [look, path] of batches) {
    const [colour, opacity] = look.split(" ");
    context.fillStyle = style.getPropertyValue(`--${colour}`);
    context.globalAlpha = Number(opacity);
    context.fill(path);
  }
}

/** Return the point among the dots that a callout means. */
function anchorOf({ on, share }, { classes }, layout, cutoffX) {
  const [kind, which] = on.split(".");
  const line = layout.line / layout.height;
  if (kind === "cutoff") return { x: cutoffX, y: 0.3 };
  if (kind === "case") {
    const dots = classes[which === "positive" ? 0 : 1];
    return dots.filter((dot) => dot.share <= share).pop() ?? dots[0] ?? { x: cutoffX, y: line };
  }
  const dots = classes.flat().filter((dot) => dot.cell === which);
  if (dots.length) {
    const middle = dots[dots.length >> 1];
    const outward = (dot) => (dot.x === middle.x && dot.opacity === 1 ? Math.abs(dot.y - line) : -1);
    return dots.reduce((outermost, dot) => (outward(dot) > outward(outermost) ? dot : outermost), middle);
  }
  return { x: cutoffX + (which[1] === "p" ? 0.02 : -0.02), y: line + (which === "tp" || which === "fn" ? -0.02 : 0.02) };
}

/** Put a label's middle at an offset from a point, within its card, and join the two. Say if it leaves the point clear. */
function standBy(element, point, across, down) {
  const [width, height] = [element.offsetWidth, element.offsetHeight];
  const top = clamp(point.y + down - height / 2, -height / 2, element.offsetParent.clientHeight - height);
  centre(element, point.x + across);
  element.style.top = `${top}px`;
  const [x, y] = [point.x - element.offsetLeft, point.y - top];
  const isBeside = y > 0 && y < height;
  const [startX, startY] = [isBeside ? clamp(x, 0, width) : clamp(x, 6, width - 6), clamp(y, 0, height)];
  const stalk = Math.hypot(x - startX, y - startY);
  const look = { x: `${startX}px`, y: `${startY}px`, stalk: `${stalk}px`, turn: `${Math.atan2(y - startY, x - startX)}rad` };
  for (const [name, value] of Object.entries(look)) element.style.setProperty(`--${name}`, value);
  return stalk > 6;
}

/** Stand a callout where its author dragged it, if there is room there, and else above or below its point. */
function pointAt({ element, offset }, { x, y }, isAbove, ems = 0.9) {
  const { clientWidth, clientHeight } = element.offsetParent;
  const [point, em] = [{ x: x * clientWidth, y: y * clientHeight }, parseFloat(getComputedStyle(element).fontSize)];
  if (offset && standBy(element, point, offset[0] * em, offset[1] * em)) return;
  const reach = ems * em + element.offsetHeight / 2;
  const isUp = isAbove ? point.y > reach : clientHeight - point.y < reach + element.offsetHeight / 2;
  standBy(element, point, 0, isUp ? -reach : reach);
}

/** Write the count of each gathered block, or of the cases that the edge hides, on its side of the cutoff. */
function labelCells(labels, layout, lineOf) {
  CELLS.forEach((cell, index) => {
    const [label, side, isLeft] = [labels[index], index % 2, index > 1];
    const x = lineOf(side);
    if (layout.divider) {
      label.replaceChildren(make("b", "", pick(layout.counts)[index]), ` ${layout.names[index]}`);
    } else {
      label.textContent = pick(layout.beyond[side])[isLeft ? 0 : 1];
    }
    const edge = layout.divider ? (layout.line + (side ? 1 : -1) * layout.reach[side]) / layout.height : side;
    const isOver = Boolean(layout.divider) !== Boolean(side);
    label.className = layout.divider ? "tally" : "tally pill";
    unless(layout.divider ? "dots.counts" : "dots.edges", label);
    label.style.top = `calc(${percent(edge)} - ${isOver ? label.offsetHeight + 2 : -2}px)`;
    if (!label.textContent) return;
    const [width, half] = [label.offsetParent.clientWidth, label.offsetWidth / 2 + 8];
    const beside = x * width + (isLeft ? -half : half);
    const bySpill = layout.spills ? layout.spills[side] * width + half : beside; // the columns that run off
    centre(label, isLeft ? Math.min(beside, bySpill) : Math.max(beside, bySpill - 2 * half));
  });
  for (const [right, left] of [0, 1].map((side) => [labels[side], labels[side + 2]])) {
    if (!overlap(left, right)) continue; // as where the card's edge has pushed one across the cutoff
    centre(right, left.offsetLeft + left.offsetWidth + 4 + right.offsetWidth / 2);
    centre(left, right.offsetLeft - 4 - left.offsetWidth / 2);
  }
}

/** Make the dots of a lane. `lineOf` gives the x of the line that cuts a class. */
function dotField(lane, lineOf, isOnly) {
  const canvas = make("canvas");
  const names = page.board.classes.map((name) => unless("dots.classes", make("span", "", name)));
  const ground = make("div", "ground", ...(isOnly ? names : []));
  const labels = CELLS.map(() => make("span"));
  const notes = isOnly ? callouts("cutoff", "case.positive", "case.negative", ...CELLS.map((cell) => `pile.${cell}`)) : [];
  const field = make("div", "field", ground, canvas, ...labels, ...notes.map(({ element }) => element));
  ground.hidden = !page.scene.build.split;
  follow(() => {
    const layout = layoutOf(lane, field);
    field.style.aspectRatio = `${layout.width} / ${layout.height}`;
    ground.style.top = percent(layout.line / layout.height);
    const classes = [0, 1].map((side) => (layout.divider ? gatheredDots : piledDots)(lane, layout, side));
    const atRest = { classes, pitch: layout.pitch / layout.width };
    const dots = isOnly ? inFlight(atRest) : atRest;
    if (isOnly) flight.last.dots = dots;
    paintDots(canvas, dots);
    labelCells(labels, layout, lineOf);
    for (const note of notes) {
      const anchor = anchorOf(note, dots, layout, lineOf(1));
      const isAbove = !page.scene.build.split || anchor.y < layout.line / layout.height;
      pointAt(note, anchor, isAbove, note.on.startsWith("case") ? 4 : undefined);
    }
  });
  return unless("dots", field);
}
