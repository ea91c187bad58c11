// Choosing among many pictures: the filters hide the others, and never one that is ticked.

const grid = document.getElementById("word-grid");
const filters = [...document.querySelectorAll("[data-filter]")];
const tiles = [...grid.children];

function show() {
  const fits = (tile) => filters.every(({ dataset, value }) => !value || (dataset.filter === "word" ? tile.dataset.word.toLowerCase().includes(value.trim().toLowerCase()) : tile.dataset[dataset.filter] === value));
  const ticked = tiles.filter((tile) => tile.querySelector("input").checked);
  for (const tile of tiles) tile.hidden = !fits(tile) && !ticked.includes(tile);
  document.getElementById("ticked").textContent = `${ticked.length}${ticked.length ? ": " : ""}${ticked.map((tile) => tile.dataset.word).join(", ")}`;
}

function showPart() {
  const exercise = document.querySelector("select[name=exercise]")?.value;
  for (const part of exercise ? document.querySelectorAll("[data-for]") : []) part.hidden = !part.dataset.for.split(" ").includes(exercise);
}

// Enter in the search box would send the form.
for (const filter of filters) filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
for (const update of [show, showPart]) {
  grid.closest("form").addEventListener("input", update);
  update();
}
