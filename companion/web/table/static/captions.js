// What the storyteller says, and what it is hearing.

import { byId, decoration, element, line, part, words } from "./elements.js";

export function showCaptions(state) {
  byId("ear").hidden = !state.has_ear || state.role === "guest";
  byId("ear").classList.toggle("on", state.listening);
  part("ear-state", state.listening ? words.listening : words.not_listening, (text) => [text]);
  part("heard", state.heard?.text && state.heard, ({ text, aside }) => [decoration("", "👂 "), line(aside ? words.overheard : words.heard, { text })]);
  showLines(state);
}

// Lines are added and removed one by one, so that a screen reader reads each once.
function showLines({ captions, has_voice: hasVoice }) {
  const log = byId("captions");
  log.setAttribute("aria-live", hasVoice ? "off" : "polite");
  const wanted = new Set(captions.map(({ number }) => String(number)));
  for (const shown of [...log.children]) if (!wanted.delete(shown.dataset.number)) shown.remove();
  for (const { number, burst, text, heard, player } of captions.filter((caption) => wanted.has(String(caption.number)))) {
    const attributes = { "data-number": String(number), "data-burst": String(burst), class: heard && "heard" };
    log.append(element("p", attributes, heard && decoration("", "👂 "), heard && player && `${player}: `, text));
  }
  const latest = [...log.children].filter((shown) => shown.dataset.burst === log.lastChild.dataset.burst);
  for (const shown of log.children) shown.classList.toggle("latest", latest.includes(shown));
  if (wanted.size) log.scrollTop = log.scrollHeight;
}

new ResizeObserver(([{ target }]) => (target.scrollTop = target.scrollHeight)).observe(byId("captions"));
