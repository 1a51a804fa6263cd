// Builds each scene from its parts, and steps through a story.

function button(text, className, act) {
  const element = make("button", className, text);
  element.addEventListener("click", act);
  return element;
}

function goTo(state) {
  finishMotion();
  glide(wayBetween(page.state, state), 0.6);
}

function advice({ text, state, label }) {
  const use = state !== undefined && button(label, "go", () => goTo(state));
  if (use) {
    follow(() => {
      use.disabled = page.state === state;
      use.textContent = use.disabled ? page.data.labels.inUse : label;
    });
  }
  return make("div", "advice", write(make("p"), text), use);
}

/** Make the button that takes a reader back to where the scene put the cutoff. */
function reset(scene) {
  const element = button(page.data.labels.reset, "reset", () => goTo(scene.state));
  follow(() => (element.style.visibility = page.state === scene.state || motion.finish ? "hidden" : ""));
  return element;
}

function elementsOf(scene) {
  if (scene.title) return [make("section", "title-card", write(make("h2"), scene.title), write(make("p"), scene.caption[0]))];
  const [card, beside] = [picture(scene), counts(scene)];
  card?.prepend(reset(scene));
  return [
    scene.caption[0].length && sentence("caption", scene.caption),
    scene.showsHeadline && unless("headline", sentence("headline", part(scene.headline))),
    ...scene.notices.map((text) => make("p", "notice", text)),
    make("div", "stage", card, beside, scene.advice && advice(scene.advice)),
  ].filter(Boolean);
}

/** Show a scene. On the same cases, the cutoff, the dots and the curves travel from where the last scene left them. */
function show(scene) {
  finishMotion();
  const board = scene.title ? null : part(scene.board);
  const goesOn = board && page.board && scene.data === page.scene.data;
  const earlier = goesOn ? { ...page, place: placeOf(0), stop: stopOf(0) } : {};
  Object.assign(flight, { from: goesOn ? flight.last : {}, last: {} });
  Object.assign(page, { scene, board, state: scene.state, handle: 0, spot: null, views: [] });
  document.getElementById("scene").replaceChildren(...elementsOf(scene));
  document.getElementById("foot").replaceChildren(...(scene.foot ?? []).map((each) => write(make("p"), each)));
  if (!board) return;
  const start = board === earlier.board ? earlier.state : trackOf(0)[nearestStop(0, earlier.place)];
  let visited = earlier.trail ?? [earlier.stop, earlier.stop];
  glide(goesOn ? wayBetween(start ?? scene.state, scene.state) : [scene.state], goesOn ? scene.seconds : 0, (share) => {
    flight.done = share;
    visited = reaching(visited);
    page.trail = scene.trail && share < 1 ? visited.map((stop) => clamp(stop, ...scene.trail)) : scene.trail;
  });
}

function navigation() {
  const { scenes, labels } = page.data;
  let index = 0;
  const turn = (to) => {
    index = clamp(to, 0, scenes.length - 1);
    const scene = scenes[index];
    show(scene);
    back.style.visibility = index ? "" : "hidden";
    next.textContent = index + 1 < scenes.length ? labels.next : labels.again;
    step.textContent = scene.step;
    filled.style.width = percent((index + 1) / scenes.length);
    const words = [scene.title ?? [], pick(scene.caption, scene.state)].map(plain);
    document.getElementById("spoken").textContent = [scene.step, ...words].join(" ");
    scrollTo(0, 0);
  };
  const back = button(labels.back, "back", () => turn(index - 1));
  const next = button(labels.next, "next", () => turn((index + 1) % scenes.length));
  const [step, filled] = [make("span"), make("span")];
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.defaultPrevented && !event.altKey && !event.metaKey && scenes[index + by]) turn(index + by);
  });
  document.body.classList.add("story");
  document.body.append(make("nav", "", back, make("div", "progress", step, make("div", "bar", filled)), next));
  turn(0);
}

async function start() {
  const packed = Uint8Array.from(atob(document.getElementById("data").textContent), (letter) => letter.charCodeAt(0));
  page.data = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  await Promise.all([...document.fonts].map((font) => font.load()));
  if (page.data.scenes.length > 1) navigation();
  else show(page.data.scenes[0]);
  addEventListener("resize", refresh);
  new ResizeObserver(() => requestAnimationFrame(refresh)).observe(document.querySelector("main"));
}

start();
