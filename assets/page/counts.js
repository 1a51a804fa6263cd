// The four tiles and the rates. Pointing at one lights up what it is made of.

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
  const foot = make("span", "foot", make("span", "term", term), figure("cost", cost));
  const notes = callouts(`tile.${cell}`).map(({ element }) => element);
  const element = make("td", `tile ${cell}`, make("span", "name", name), figure("count", count), foot, ...notes);
  element.id = `tile_${cell}`;
  follow(() => element.classList.toggle("dim", !isLit(cell)));
  return pointable(element, cell);
}

function tiles({ columns, rows, cells }) {
  const heading = (scope) => (text) => Object.assign(make("th", scope, make("span", "", text)), { scope });
  const row = (text, index) => make("tr", "", heading("row")(text), ...cells.slice(2 * index, 2 * index + 2).map(tile));
  const table = make("table", "", make("tr", "", make("td", "corner"), ...columns.map(heading("col"))), ...rows.map(row));
  table.style.setProperty("--digits", Math.max(...cells.flatMap(({ count }) => count.map((text) => text.length))));
  return make("section", "card tiles", table);
}

function rate({ key, name, question, colours, value, share, arithmetic, aside }) {
  const filled = make("span");
  const bar = make("div", "bar", filled);
  filled.style.background = `var(--${colours[0]})`;
  bar.style.background = `var(--${colours[1]}-tint)`;
  const element = make(
    "div",
    "rate",
    make("div", "top", make("span", "name", name), figure("aside", aside), figure("value", value)),
    bar,
    make("div", "foot", make("span", "question", question), figure("arithmetic", arithmetic)),
    ...callouts(key).map((callout) => callout.element),
  );
  element.id = key;
  follow(() => {
    filled.style.width = percent(pick(share));
    element.classList.toggle("lit", (page.spot ?? page.scene.spotlight) === key);
  });
  return pointable(element, key);
}

function counts(scene) {
  const cards = [
    scene.tiles !== undefined && tiles(part(scene.tiles)),
    scene.rates.length && make("section", "card rates", ...scene.rates.map(part).map(rate)),
  ].filter(Boolean);
  return cards.length ? make("div", "counts", ...cards) : null;
}
