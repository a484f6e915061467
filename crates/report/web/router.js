// Draws the view that the address names, and keeps history, focus and scrolling as a reader expects.

/** Each view by the first part of its address, with the section that it belongs to. It gets the other parts. */
const VIEWS = new Map([
  ["", { draw: overviewView, section: "" }],
  ["scenarios", { draw: scenariosView, section: "scenarios" }],
  ["scenario", { draw: scenarioView, section: "scenarios" }],
  ["step", { draw: stepView, section: "scenarios" }],
  ["role", { draw: roleView, section: "scenarios" }],
  ["stories", { draw: storiesView, section: "stories" }],
  ["story", { draw: storyView, section: "stories" }],
  ["places", { draw: placesView, section: "places" }],
  ["place", { draw: placeView, section: "places" }],
  ["activity", { draw: activityView, section: "places" }],
  ["characters", { draw: charactersView, section: "characters" }],
  ["character", { draw: characterView, section: "characters" }],
  ["scores", { draw: scoresView, section: "scores" }],
  ["about", { draw: aboutView, section: "about" }],
  ["counts", { draw: countsView, section: "about" }],
  ["search", { draw: resultsView }],
]);

const view = document.getElementById("view");
const searchBox = document.getElementById("search");

function addressParts() {
  try {
    return location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    // A mistyped escape names no view.
    return [location.hash];
  }
}

function drawSections(current) {
  const sections = [
    ["", "Overview", true],
    ["scenarios", "Scenarios", data.scenarios.length],
    ["places", "Places", data.places.length],
    ["stories", "Stories", data.stories.length],
    ["characters", "Characters", data.characters.length],
    ["scores", "Scores", data.tables.length],
    ["about", "About", true],
  ];
  const draw = ([name, title]) => element("a", { href: address(name), "aria-current": name === current ? "page" : undefined }, title);
  document.getElementById("sections").replaceChildren(...sections.filter(([, , hasContent]) => hasContent).map(draw));
}

function searchHint() {
  const kinds = ["scenarios", "places", "characters"].filter((kind) => data[kind].length > 0);
  if (data.places.length > 0 && kinds.length < 3) kinds.push("activities");
  return `Search ${kinds.join(", ")}`;
}

function drawView() {
  const [name, ...parts] = addressParts();
  const known = VIEWS.get(name);
  const content = known?.draw(...parts) ??
    heading([], "Not on this page", "This address names nothing here. Try the search, or go to the ", link("#", "overview"), ".");
  view.replaceChildren(element("div", content));
  drawSections(known?.section);
  const title = name === "" ? [] : [view.querySelector("h1").textContent];
  document.title = [...title, data.title, "errand"].join(" · ");
  document.getElementById("source").textContent = `${data.title} · errand ${data.version} · ${location.hash || "#"}`;
  const query = name === "search" ? (parts[0] ?? "") : "";
  if (searchBox.value !== query) searchBox.value = query;
}

/** How far each entry of the history was scrolled, by the key in its state. A new entry has none, and shows its top. */
const scrolledTo = new Map();
let currentEntry;

function enterHistory() {
  if (currentEntry) scrolledTo.set(currentEntry, scrollY);
  currentEntry = history.state ?? `${Date.now()} ${Math.random()}`;
  history.replaceState(currentEntry, "");
}

function navigate() {
  enterHistory();
  drawView();
  scrollTo(0, scrolledTo.get(currentEntry) ?? 0);
  if (!scrolledTo.has(currentEntry)) view.querySelector(".current")?.scrollIntoView({ block: "nearest" });
}

function searchAsTyped() {
  const isSearching = addressParts()[0] === "search";
  const target = searchBox.value.trim() || isSearching ? to.search(searchBox.value) : null;
  if (!target) return;
  // One search is one entry of the history, however many keys it takes.
  if (isSearching) history.replaceState(currentEntry, "", target);
  else history.pushState(null, "", target);
  navigate();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "/" && event.target !== searchBox) {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  }
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = move ? [searchBox, ...view.querySelectorAll(".results a")] : [];
  const next = stops.includes(event.target) && stops[stops.indexOf(event.target) + move];
  if (next) {
    event.preventDefault();
    next.focus();
  }
}

history.scrollRestoration = "manual";
addEventListener("hashchange", () => {
  navigate();
  view.querySelector("h1").focus({ preventScroll: true });
});
addEventListener("keydown", onKey);
searchBox.placeholder = searchHint();
searchBox.addEventListener("input", searchAsTyped);
document.getElementById("search-form").addEventListener("submit", (event) => {
  event.preventDefault();
  view.querySelector(".results a")?.click();
});
navigate();
