// A chart's curves join the states on the track of the handle that the reader last held.

function placed(className, x, y, text = "") {
  const element = make("span", className, text);
  if (x !== null) element.style.left = percent(x);
  if (y !== null) element.style.bottom = percent(y);
  return element;
}

function drawn(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function ticksAlong(title, ticks) {
  return make("div", "axis", make("span", "title", title), ...ticks.map(([x, text]) => placed("tick", x, null, text)));
}

function pointOn(curve, state) {
  return { x: curve.x ? pick(curve.x, state) : placeOf(page.handle, state), y: pick(curve.y, state) };
}

/** Return a curve's point at each stop. Where the last scene had the curve too, it slides from there. */
function pointsOf(curve, name) {
  const from = flight.done < 1 && flight.from[name];
  const points = trackOf(page.handle).map((state) => pointOn(curve, state));
  const isAlike = from && points.every(({ x, y }, stop) => x === from[stop]?.x && (y === null) === (from[stop].y === null));
  flight.last[name] = isAlike ? points.map(({ x, y }, stop) => ({ x, y: y && mixed(from[stop].y, y) })) : points;
  return flight.last[name];
}

function curveIn(area, svg, curve, name, lineX) {
  const path = unless(`curves.${curve.key}`, drawn("path", { stroke: `var(--${curve.colour})`, class: curve.key ?? "" }));
  const mark = unless(`curves.${curve.key} curves.cutoff`, make("span", "mark"));
  mark.style.background = `var(--${curve.colour})`;
  svg.append(path);
  area.append(mark);
  follow(() => {
    const points = pointsOf(curve, name);
    const [first, last] = page.trail ?? [0, points.length];
    const seen = points.slice(first, last + 1).filter(({ x, y }) => x !== null && y !== null);
    path.setAttribute("d", seen.map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${1 - y}`).join(""));
    path.classList.toggle("lit", curve.key === (page.spot ?? page.scene.spotlight));
    const { x, y } = points[stopOf(page.handle)];
    mark.hidden = x === null || y === null;
    mark.style.left = percent(curve.x ? x : lineX());
    mark.style.bottom = percent(Math.min(y, 1));
    mark.textContent = y > 1 ? "↑" : "";
  });
}

/**
 * Mark a named cutoff on the cost curve, once that is drawn so far.
 * Its label keeps away from the reader's line, and yields to earlier labels.
 */
function markIn(area, curve, { key, state, label, colour }) {
  const [mark, text] = [make("span", "mark named"), make("span", "label named", label)];
  mark.style.background = text.style.color = `var(--${colour})`;
  const earlier = [...area.querySelectorAll(".label.named:not(.withheld)")];
  area.append(unless(`curves.${key}`, mark), unless(`curves.${key}`, text));
  follow(() => {
    const stop = stopOf(0, state);
    const { x, y } = flight.last.cost[stop];
    const isAhead = page.trail && stop !== clamp(stop, ...page.trail);
    const isLeft = key === "cheapest" && x > 0.2 && placeOf(0) > x;
    const isSliding = y !== pointOn(curve, state).y;
    mark.hidden = text.hidden = isAhead || isSliding || y > 1 || x < -0.01;
    mark.style.left = percent(x);
    mark.style.bottom = text.style.bottom = percent(y);
    if (!text.hidden) centre(text, x * area.clientWidth + (isLeft ? -1 : 1) * (text.offsetWidth / 2 + 6));
    text.hidden ||= earlier.some((label) => overlap(label, text));
  });
}

/** Make a chart. One without an `x` of its own stands on the axis of the dots, and `lineX` is its cutoff's. */
function chart({ key, x, y, curves, level, marks = [] }, lineX) {
  const svg = drawn("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true });
  const area = make("div", "area", ...y.ticks.map(([at, text]) => placed("grid", null, at, make("span", "", text))), svg);
  const keys = curves.filter(({ name }) => name).map((curve) => {
    const element = make("b", `key ${curve.key}`, curve.name);
    element.style.color = `var(--${curve.colour})`;
    return unless(`curves.${curve.key}`, element);
  });
  if (level) area.append(unless("curves.nothing", placed("level", null, level.y, make("span", "label", level.label))));
  for (const curve of curves) curveIn(area, svg, curve, curve.key ?? key, lineX);
  for (const mark of [...marks].reverse()) markIn(area, curves[0], mark);
  const meant = curves.find((curve) => curve.key === page.scene.spotlight) ?? curves[curves.length - 1];
  for (const note of callouts(key, key === "cost" && "cheapest")) {
    const { element, on, stop } = note;
    area.append(element);
    follow(() => {
      const named = marks.find((mark) => mark.key === on)?.state;
      const point = pointOn(meant, named ?? (stop === undefined ? page.state : trackOf(0)[stop]));
      pointAt(note, { x: point.x, y: 1 - Math.min(point.y, 1) }, true);
    });
  }
  const total = curves[0].values && unless("curves.total", figure("total", curves[0].values));
  const title = make("div", "title", unless("curves.title", make("span", "", y.title)), total, ...keys.reverse());
  const element = make("div", x ? "chart square" : "chart", title, area, x && ticksAlong(x.title, x.ticks));
  element.id = `${key}_curve`;
  return unless(key, element);
}
