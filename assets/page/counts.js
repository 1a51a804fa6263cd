// The four tiles and the rates. Pointing at one lights up what it is made of.

const UNTOLD = ["?"];

function pointable(element, spot) {
  const point = (at) => (event) => {
    if (event.pointerType !== "mouse") return;
    page.spot = at;
    refresh();
  };
  element.addEventListener("pointerenter", point(spot));
  element.addEventListener("pointerleave", point(null));
  return element;
}

function tile({ cell, name, term, count, cost }) {
  const price = unless(`tiles.costs tiles.${cell}`, figure("cost", cost));
  const foot = make("span", "foot", unless("tiles.terms", make("span", "term", term)), price);
  const number = figure("count", isWithheld(`tiles.${cell}`) ? UNTOLD : count);
  const notes = callouts(`tile.${cell}`).map(({ element }) => element);
  const element = make("td", `tile ${cell}`, make("span", "name", name), number, foot, ...notes);
  element.id = `tile_${cell}`;
  follow(() => element.classList.toggle("dim", !isLit(cell)));
  return pointable(element, cell);
}

function tiles({ columns, rows, cells }) {
  const heading = (scope) => (text) =>
    Object.assign(make("th", scope, unless("tiles.headings", make("span", "", text))), { scope });
  const row = (text, index) => make("tr", "", heading("row")(text), ...cells.slice(2 * index, 2 * index + 2).map(tile));
  const table = make("table", "", make("tr", "", make("td", "corner"), ...columns.map(heading("col"))), ...rows.map(row));
  table.style.setProperty("--digits", Math.max(...cells.flatMap(({ count }) => count.map((text) => text.length))));
  return unless("tiles", make("section", "card tiles", table));
}

function rate({ key, name, question, colours, value, share, arithmetic, aside }) {
  const filled = unless("rates.value", make("span"));
  const remark = unless("rates.aside", figure("aside", aside));
  const number = figure("value", isWithheld("rates.value") ? UNTOLD : value);
  const working = unless("rates.working tiles.tp tiles.fp tiles.fn tiles.tn", figure("arithmetic", arithmetic));
  const bar = make("div", "bar", filled);
  filled.style.background = `var(--${colours[0]})`;
  bar.style.background = `var(--${colours[1]}-tint)`;
  const element = make(
    "div",
    "rate",
    make("div", "top", make("span", "name", name), remark, number),
    bar,
    make("div", "foot", unless("rates.question", make("span", "question", question)), working),
    ...callouts(key).map((callout) => callout.element),
  );
  element.id = key;
  follow(() => {
    filled.style.width = percent(pick(share));
    element.classList.toggle("lit", (page.spot ?? page.scene.spotlight) === key);
  });
  return pointable(unless(key, element), key);
}

function counts(scene) {
  const cards = [
    scene.tiles !== undefined && tiles(part(scene.tiles)),
    scene.rates.length && make("section", "card rates", ...scene.rates.map(part).map(rate)),
  ].filter(Boolean);
  return cards.length ? make("div", "counts", ...cards) : null;
}
