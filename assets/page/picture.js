// The picture: the dots over the charts, on one axis, under handles that follow the mouse, a finger and the keys.

const SLOP = 5; // pixels that a finger must slide sideways before it drags, and does not scroll

/** Return a trail of stops that is long enough to reach the cutoff. */
const reaching = ([first, last]) => [Math.min(first, stopOf(0)), Math.max(last, stopOf(0))];

function moveTo(handle, stop) {
  finishMotion();
  const track = trackOf(handle);
  page.handle = handle;
  page.state = track[clamp(stop, 0, track.length - 1)];
  page.trail &&= reaching(page.trail);
  refresh();
}

function nearestStop(handle, place) {
  const gaps = page.board.handles[handle].places.map((each) => Math.abs(each - place));
  return place > 1 ? gaps.lastIndexOf(Math.min(...gaps)) : gaps.indexOf(Math.min(...gaps));
}

function stopForKey(handle, key) {
  const stop = stopOf(handle);
  const leap = (by) => nearestStop(handle, placeOf(handle) + by);
  return {
    ArrowLeft: stop - 1,
    ArrowDown: stop - 1,
    ArrowRight: stop + 1,
    ArrowUp: stop + 1,
    PageDown: Math.min(leap(-0.1), stop - 1),
    PageUp: Math.max(leap(0.1), stop + 1),
    Home: 0,
    End: Infinity,
  }[key];
}

function slider(handle, lineX) {
  const { name, labels, isReview, before, after, segment } = page.board.handles[handle];
  const value = make("span");
  const grip = make("div", isReview ? "grip review" : "grip", value);
  const sides = isReview || segment !== undefined ? [] : [figure("before", before), make("span", "after", after)];
  const band = make("div", "band", grip, ...sides.map((side) => unless("dots.sides", side)));
  const fixed = { role: "slider", tabindex: 0, "aria-label": name, "aria-valuemin": 0, "aria-valuemax": labels.length - 1 };
  for (const [key, text] of Object.entries(fixed)) grip.setAttribute(key, text);
  grip.dataset.handle = handle;
  grip.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || stopForKey(handle, event.key) === undefined) return;
    event.preventDefault();
    finishMotion();
    moveTo(handle, stopForKey(handle, event.key));
  });
  follow(() => {
    value.textContent = labels[stopOf(handle)];
    grip.setAttribute("aria-valuenow", stopOf(handle));
    grip.setAttribute("aria-valuetext", `${value.textContent}. ${plain(pick(part(page.scene.headline)))}`);
    centre(grip, lineX(handle) * band.clientWidth);
    sides.forEach((side, isRight) => {
      const left = isRight ? grip.offsetLeft + grip.offsetWidth + 8 : grip.offsetLeft - side.offsetWidth - 8;
      side.style.left = `${left}px`;
      side.style.visibility = left < -32 || left + side.offsetWidth > band.clientWidth + 12 ? "hidden" : "";
    });
  });
  return band;
}

/** Let a press anywhere in `element` take the nearest of some handles. A finger that moves up or down scrolls. */
function draggable(element, handles, isRelative = () => false) {
  let drag = null;
  const placeAt = (event) => (event.clientX - element.getBoundingClientRect().left) / element.clientWidth;
  const move = (event) => moveTo(drag.handle, nearestStop(drag.handle, placeAt(event) + drag.offset));
  element.classList.add("drags");
  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    event.preventDefault();
    finishMotion();
    const grip = event.target.closest(".grip");
    const gap = (handle) => Math.abs(placeOf(handle) - placeAt(event));
    const handle = grip ? Number(grip.dataset.handle) : handles().reduce((a, b) => (gap(b) < gap(a) ? b : a));
    const isHeld = Boolean(grip) || isRelative();
    drag = { handle, isHeld, offset: isHeld ? placeOf(handle) - placeAt(event) : 0, startX: event.clientX, slop: 1 };
    element.setPointerCapture(event.pointerId);
    document.querySelector(`.grip[data-handle="${handle}"]`).focus({ preventScroll: true, focusVisible: false });
    if (event.pointerType === "touch" && !grip) drag.slop = SLOP;
    else if (!isHeld) move(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary || Math.abs(event.clientX - drag.startX) < drag.slop) return;
    drag.slop = 0;
    move(event);
  });
  element.addEventListener("pointerup", (event) => {
    if (drag && event.isPrimary && !drag.isHeld) move(event);
    drag = null;
  });
  element.addEventListener("pointercancel", () => (drag = null));
}

function cutoffLine(handleOf, lineX, className = "line") {
  const line = make("div", className);
  follow(() => {
    line.style.setProperty("--x", percent(clamp(lineX(handleOf()), -0.02, 1.02)));
    line.style.setProperty("--end", percent(clamp(lineX(0), -0.02, 1.02))); // of the reviews
    line.classList.toggle("review", Boolean(page.board.handles[handleOf()].isReview));
  });
  return line;
}

function laneOf(lane, lineX, isOnly) {
  const { handles } = lane;
  const { segment, rates } = page.board.handles[handles[0]];
  const isCut = page.scene.build.cut && !isWithheld("dots.cutoff");
  const element = make("div", "lane");
  const isGathered = () => Boolean(lane.layouts?.[0].divider);
  if (segment !== undefined) element.append(make("div", "segment", make("b", "", segment), figure("", rates)));
  const body = make("div", "body", isCut ? slider(handles[0], lineX) : make("div", "band"));
  if (lane.layouts) body.append(dotField(lane, (side) => (isCut ? lineX(handles[side ? 0 : handles.length - 1]) : 0.3), isOnly));
  const { capacity } = page.board;
  if (capacity && !isWithheld("dots", "dots.capacity") && isCut && lane.layouts && !isGathered()) {
    body.append(placed(capacity.x > 0.75 ? "capacity leftward" : "capacity", capacity.x, null, make("span", "label", capacity.label)));
  }
  if (isCut) {
    for (const handle of isGathered() ? handles.slice(0, 1) : handles) {
      if (!isGathered()) body.prepend(cutoffLine(() => handle, lineX, "shade"));
      body.append(cutoffLine(() => handle, lineX));
    }
    body.append(...handles.slice(1).map((handle) => slider(handle, lineX)));
    draggable(body, () => (isGathered() ? handles.slice(0, 1) : handles), isGathered);
  }
  element.append(body);
  return element;
}

function picture(scene) {
  const charts = scene.charts.map(part);
  if (scene.lanes === undefined && !charts.length) return null;
  const lanes = scene.lanes === undefined ? page.board.handles.map((_, handle) => ({ handles: [handle] })) : part(scene.lanes);
  const plot = make("div", "plot");
  const legend = unless("dots dots.legend", write(make("p", "legend"), page.board.note ?? []));
  const onAxis = (handle) => {
    const lane = lanes.find(({ handles }) => handles.includes(handle));
    const lines = lane.layouts && layoutOf(lane, plot).lines;
    return lines ? lines[lane.handles.indexOf(handle)][stopOf(handle)] : placeOf(handle);
  };
  const divider = () => lanes[0].layouts && layoutOf(lanes[0], plot).divider;
  const lineX = (handle) => (!handle && divider() ? pick(divider()) : onAxis(handle));
  plot.append(...lanes.map((lane) => laneOf(lane, lineX, lanes.length === 1)));
  const shared = charts.filter(({ x }) => !x).map((each) => chart(each, () => onAxis(page.handle)));
  for (const element of scene.build.cut && !isWithheld("dots.cutoff", "curves.cutoff") ? shared : []) {
    element.append(cutoffLine(() => page.handle, onAxis));
    draggable(element, () => [page.handle]);
  }
  const [few, many] = page.board.ticks.map((ticks) => ticksAlong(page.board.axis, ticks));
  const axis = unless(shared.length ? "" : "dots dots.axis", make("div", "axes", few, many));
  plot.append(...shared, axis);
  follow(() => {
    const longest = Math.max(...page.board.ticks[1].map(([, text]) => text.length));
    const room = plot.clientWidth / page.board.ticks[1].length / parseFloat(getComputedStyle(axis).fontSize);
    few.hidden = !(many.hidden = room < 0.62 * longest + 1.5);
    axis.hidden = Boolean(divider()) && !shared.length;
    const legends = lanes.filter(({ layouts }) => layouts).map((lane) => layoutOf(lane, plot).legend);
    if (lanes.length === 1) write(legend, legends[0] ?? []);
    else legends.forEach((each, index) => write(plot.querySelectorAll(".segment .legend")[index], each));
  });
  for (const element of plot.querySelectorAll(".segment")) element.firstChild.after(make("span", "legend"));
  const squares = charts.filter(({ x }) => x).map((each) => chart(each));
  const card = make("section", "card picture", legend, plot, squares.length && make("div", "squares", ...squares));
  card.classList.toggle("stacked", scene.lanes !== undefined && charts.length > 0);
  card.classList.toggle("dotless", scene.lanes === undefined);
  return card;
}
