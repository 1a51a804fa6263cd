// The page computes no figure. A column has a value for each state, or one for all, and the script looks them up.

const CELLS = ["tp", "fp", "fn", "tn"];
const page = { data: null, scene: null, board: null, state: 0, handle: 0, spot: null, trail: null, views: [] };

const pick = (column, state = page.state) => column[column.length > 1 ? state : 0];
const part = (place) => page.data.parts[place];
const trackOf = (handle, state = page.state) => page.board.tracks[pick(page.board.handles[handle].track, state)];
const stopOf = (handle, state = page.state) => pick(page.board.handles[handle].stop, state);
const placeOf = (handle, state = page.state) => page.board.handles[handle].places[stopOf(handle, state)];
const isLit = (cell) => (page.data.labels.lit[page.spot ?? page.scene.spotlight] ?? CELLS).includes(cell);
const percent = (share) => `${share * 100}%`;
const clamp = (value, low, high) => Math.max(Math.min(value, high), low);
const plain = (prose) => prose.map(([, text]) => text).join("");

/** Make an element. A string among its children is always set as text. */
function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function write(element, prose) {
  element.replaceChildren(...prose.map(([style, text]) => (style ? make("b", style, text) : text)));
  return element;
}

const isWithheld = (...details) => details.some((detail) => page.scene.withheld.includes(detail));

/** Hide an element, but keep its place, if the scene withholds any of the details. */
function unless(details, element) {
  element.classList.toggle("withheld", isWithheld(...details.split(" ")));
  return element;
}

/** Call `view` after every move, until the scene changes. */
function follow(view) {
  page.views.push(view);
}

function refresh() {
  for (const view of page.views) view();
}

function figure(className, column) {
  const element = make("span", className);
  follow(() => (element.textContent = pick(column)));
  return element;
}

/** Make a sentence that keeps the room of its longest wording, so that nothing shifts under a finger. */
function sentence(className, column) {
  const shown = make("p");
  const longest = column.reduce((most, each) => (plain(each).length > plain(most).length ? each : most));
  follow(() => write(shown, pick(column)));
  return make("div", `sentence ${className}`, shown, write(make("p", "room"), longest));
}

/** Make the scene's callouts that point at any of the targets. */
function callouts(...targets) {
  return page.scene.callouts.filter(({ on }) => targets.includes(on)).map((callout) => {
    const element = make("span", "callout");
    follow(() => write(element, pick(callout.text)));
    return { ...callout, element };
  });
}

/** Centre an element on `x` pixels of its parent, but keep it within the card. */
function centre(element, x) {
  const card = element.closest(".card").getBoundingClientRect();
  const left = element.offsetParent.getBoundingClientRect().left;
  const start = clamp(x - element.offsetWidth / 2, card.left - left + 6, card.right - left - element.offsetWidth - 6);
  element.style.left = `${start}px`;
}

function overlap(first, second) {
  const [a, b] = [first, second].map((element) => element.getBoundingClientRect());
  return a.width > 0 && b.width > 0 && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

// What was last drawn, and what the scene before had drawn, by name: the dots, and each curve.
const flight = { last: {}, from: {}, done: 1 };
const mixed = (first, last) => first + (last - first) * flight.done;

const motion = { frame: 0, finish: null };

/** Call `step` with a share that eases from 0 to 1. An earlier motion jumps to its end. */
function animate(seconds, step) {
  finishMotion();
  if (!seconds || matchMedia("(prefers-reduced-motion: reduce)").matches) return step(1);
  const start = performance.now();
  const tick = () => {
    const share = (performance.now() - start) / 1000 / seconds;
    if (share >= 1) return finishMotion();
    step((1 - Math.cos(Math.PI * share)) / 2);
    motion.frame = requestAnimationFrame(tick);
  };
  motion.finish = () => step(1);
  tick();
}

function finishMotion() {
  const { finish } = motion;
  cancelAnimationFrame(motion.frame);
  motion.finish = null;
  finish?.();
}

/** Return the states on the way from one to another, if a single handle leads there. */
function wayBetween(first, last) {
  const track = page.board.handles.map((_, handle) => trackOf(handle, first)).find((each) => each.includes(last));
  if (!track?.includes(first)) return [last];
  const [from, to] = [track.indexOf(first), track.indexOf(last)];
  return from <= to ? track.slice(from, to + 1) : track.slice(to, from + 1).reverse();
}

function glide(way, seconds, alongside = () => {}) {
  animate(seconds, (share) => {
    page.state = way[Math.round(share * (way.length - 1))];
    alongside(share);
    refresh();
  });
}
