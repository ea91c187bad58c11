// The shelf of stories, the settings and the models. Only the table's page has them.

import { askApi } from "./connection.js";
import { byId, decoration, element, line, part, quietButton, words } from "./elements.js";
import { pieceTile } from "./story.js";

const PROGRESS_MS = 1000;
const ENGINE_LINES = { parakeet: words.about_parakeet, whisper: words.about_whisper, vosk: words.about_vosk, piper: words.about_piper };
let progressTimer;

const tell = (text) => byId("shelf-list").replaceChildren(element("p", { role: "status" }, text));

async function showShelf() {
  const stories = await askApi("stories");
  if (!stories.length) return tell(stories.error ?? words.no_stories);
  const items = stories.map(({ id, game, day, title, tellers }) => {
    const about = element("span", {}, element("b", {}, title), " ", element("small", {}, `${tellers.join(", ")} · ${day}`));
    return element("li", {}, quietButton(words.games[game].emoji, about, () => showStory(id)));
  });
  byId("shelf-list").replaceChildren(element("ul", { class: "spines" }, ...items));
}

async function showStory(id) {
  const story = await askApi("story", { id });
  if (story.error) return tell(story.error);
  const book = () => [element("h3", {}, story.title), element("p", {}, story.by), element("ol", { class: "book" }, ...story.pieces.map(pieceTile))];
  const read = () => {
    byId("shelf").close();
    askApi("read", { id });
  };
  const buttons = [quietButton("🔊", words.read_aloud, read), quietButton("🖨️", words.print, () => print()), quietButton("◀", words.all_stories, showShelf)];
  byId("shelf-list").replaceChildren(element("div", { class: "chips" }, ...buttons), ...book());
  byId("paper").replaceChildren(...book());
  buttons[0].focus();
}

async function showSettings(changes) {
  const settings = await askApi("settings", changes);
  byId("settings-news").textContent = settings.error ?? (changes ? words.settings_saved : "");
  for (const field of settings.error ? [] : byId("household").elements) {
    const value = settings[field.name];
    // The command line may have set a value between those on offer.
    if (field.options && ![...field.options].some((option) => option.value === String(value))) field.add(new Option(`× ${value}`, value));
    field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
}

async function showModels(wish) {
  const models = await askApi("models", wish);
  part("models", models, () => (models.error ? [element("li", {}, models.error)] : models.map(modelRow)));
  clearTimeout(progressTimer);
  if (byId("settings").open) progressTimer = setTimeout(() => showModels(), PROGRESS_MS);
}

function modelRow({ name, engine, megabytes, arrived, installed, fetching, outcome }) {
  const about = ENGINE_LINES[engine];
  let state = quietButton("⬇️", line(words.download, { megabytes }), () => showModels({ fetch: name }), { id: `fetch-${engine}`, "aria-describedby": `about-${engine}` });
  if (fetching) state = element("progress", { max: megabytes, value: String(arrived), "aria-label": about });
  else if (installed) state = element("b", {}, decoration("", "✓ "), words.installed);
  return element("li", {}, element("span", { id: `about-${engine}` }, about, " ", outcome && element("small", { role: "status" }, outcome)), state);
}

byId("open-shelf").onclick = async () => {
  await showShelf();
  byId("shelf").showModal();
};
byId("shelf").onclose = () => byId("paper").replaceChildren();
byId("open-settings").onclick = async () => {
  await showSettings();
  byId("settings").showModal();
  showModels();
};
byId("household").onsubmit = (event) => event.preventDefault();
byId("household").onchange = ({ target }) =>
  target.reportValidity() && showSettings({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
