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

function curveIn(area, svg, curve, lineX) {
  const path = drawn("path", { stroke: `var(--${curve.colour})` });
  const mark = make("span", "mark");
  mark.style.background = `var(--${curve.colour})`;
  svg.append(path);
  area.append(mark);
  let track = null;
  follow(() => {
    if (track !== trackOf(page.handle)) {
      track = trackOf(page.handle);
      const points = track.map((state) => pointOn(curve, state)).filter(({ x, y }) => x !== null && y !== null);
      path.setAttribute("d", points.map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${1 - y}`).join(""));
    }
    const { x, y } = pointOn(curve, page.state);
    mark.hidden = x === null || y === null;
    mark.style.left = percent(curve.x ? x : lineX());
    mark.style.bottom = percent(Math.min(y, 1));
    mark.textContent = y > 1 ? "↑" : "";
  });
}

function cheapestIn(area, { x, y, label, colour }) {
  const [mark, text] = [placed("mark best", x, y), placed("label best", null, y, label)];
  mark.style.background = text.style.color = `var(--${colour})`;
  area.append(mark, text);
  follow(() => {
    const away = placeOf(page.handle) > x + 1e-6 === x > 0.2 ? -1 : 1; // from the cutoff's line, where there is room
    centre(text, x * area.clientWidth + (x > 0.2 ? away : 1) * (text.offsetWidth / 2 + 6));
  });
}

/** Make a chart. One without an `x` of its own stands on the axis of the dots, and `lineX` is its cutoff's. */
function chart({ key, x, y, curves, level, best }, lineX) {
  const svg = drawn("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true });
  const area = make("div", "area", ...y.ticks.map(([at, text]) => placed("grid", null, at, make("span", "", text))), svg);
  const keys = curves.filter(({ name }) => name).map(({ name, colour }) => {
    const element = make("b", "", name);
    element.style.color = `var(--${colour})`;
    return element;
  });
  if (level) area.append(placed("level", null, level.y, make("span", "label", level.label)));
  if (best) cheapestIn(area, best);
  for (const curve of curves) curveIn(area, svg, curve, lineX);
  for (const { element, on, stop } of callouts(key, key === "cost" && "cheapest")) {
    area.append(element);
    follow(() => {
      const state = stop === undefined ? page.state : trackOf(0)[stop];
      const point = on === "cheapest" && best ? best : pointOn(curves.at(-1), state);
      pointAt(element, { x: point.x, y: 1 - Math.min(point.y, 1) }, true);
    });
  }
  const total = curves[0].values && figure("total", curves[0].values);
  const title = make("div", "title", make("span", "", y.title), total, ...keys.reverse());
  const element = make("div", x ? "chart square" : "chart", title, area, x && ticksAlong(x.title, x.ticks));
  element.id = `${key}_curve`;
  return element;
}
