// Builds elements. Text only ever goes in as text, so a name or a story cannot become markup.

export const words = await (await fetch("/words.json")).json();

export const byId = (id) => document.getElementById(id);

export function line(entry, values = {}) {
  const form = entry.other ? (values.count === 1 ? entry.one : entry.other) : entry;
  return form.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") made.onclick = value;
    else if (value) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

export const decoration = (className, ...children) => element("span", { class: className, "aria-hidden": "true" }, ...children);

export function card(look) {
  const badge = look.badge && element("span", { class: "badge" }, look.badge);
  if (look.shape) return decoration(`card shaped ${look.colour}`, element("span", { class: "picture" }, look.shape), badge);
  const picture = look.image
    ? element("img", { src: `/pictures/${encodeURIComponent(look.image)}` })
    : element("span", { class: "picture" }, look.emoji || (look.colour ? "🎨" : "❓"));
  return decoration(`card ${look.colour}`, element("span", { class: "symbol" }), picture, badge);
}

// A colour is always also a word: in the card's name, or under it.
export function labelledCard(look, className = "") {
  const colour = words.colours[look.colour];
  return element("span", { class: `labelled ${className}` }, card(look), look.name, " ", !look.shape && colour && element("small", {}, colour));
}

export const cardList = (looks, className) =>
  element("ul", { class: className }, ...looks.map((look) => element("li", {}, labelledCard(look))));

export function button({ label, key, card: look, picture }, onclick) {
  const emblem = look ? card(look) : picture && decoration("emblem", picture);
  const hint = key && element("kbd", { "aria-hidden": "true" }, words.key_names[key] ?? key.toUpperCase());
  return element("button", { type: "button", class: emblem && "pictured", onclick }, emblem, element("span", {}, label, hint));
}
