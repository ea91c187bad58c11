// Draws the state. A part is redrawn only when it has changed, so that focus and screen readers keep their place.

import { button, byId, cardList, decoration, element, labelledCard, line, words } from "./elements.js";

const AVATARS = ["🦊", "🐼", "🐯", "🐨", "🐵", "🐶", "🐭", "🐻"];
const MARKS = { verbatim: "✓", reworded: "✓", uncertain: "?", missing: "✗", replaced: "✗", out_of_order: "⇄" };
const drawn = new Map();

function part(id, data, draw) {
  const now = JSON.stringify(data ?? null);
  if (drawn.get(id) === now) return false;
  drawn.set(id, now);
  const children = data ? draw(data).filter(Boolean) : [];
  byId(id).replaceChildren(...children);
  if (byId(id).classList.contains("panel")) byId(id).hidden = !children.length;
  return true;
}

export function show(state, send) {
  const { scene, prompt } = state;
  document.body.dataset.role = state.role;
  byId("join").hidden = state.role !== "guest";
  part("title", scene?.title ?? "Cantastorie", (title) => [title]);
  part("turn", headline(state), (text) => [text]);
  part("ear", state.listening ? `🎙️ ${words.listening}` : words.not_listening, (text) => [text]);
  byId("ear").classList.toggle("on", state.listening);
  part("centre", { centre: scene?.centre, stocks: scene?.stocks, top: scene?.stock_top, over: !!scene?.winners }, centre);
  part("seats", scene && [scene.seats, scene.turn, scene.winners], () => scene.seats.map((seat, place) => seatTile(state, seat, place)));
  part("hand", scene?.seats[state.seat]?.hand, (hand) => (hand.length ? [element("h2", {}, words.your_hand), cardList(hand, "cards")] : []));
  part("story", scene?.story, story);
  part("joins", state.joins, (joins) => invitations(joins, state.address, send));
  const overrule = state.commands.find((command) => command.meaning === "overrule");
  part("verdict", state.verdict && [state.verdict, overrule], () => verdict(state.verdict, overrule, send));
  part("commands", state.commands, (commands) => commands.map((c) => button(commandLabel(c, state), () => send({ command: c.meaning }))));
  showCaptions(state);
  showMoves(prompt, send);
}

const commandLabel = (command, state) => (command.meaning === "finished" && state.push_to_talk ? { ...command, label: words.talk } : command);

function headline({ scene, seat }) {
  if (!scene) return words.welcome;
  if (scene.winners) {
    const names = scene.winners.map((winner) => scene.seats[winner].name).join(", ");
    return names ? line(words.winners, { names, count: scene.winners.length }) : words.the_end;
  }
  if (!scene.seats.length) return scene.title;
  if (scene.turn === null) return words.listening_for_calls;
  const name = scene.seats[scene.turn].name;
  if (scene.game === "pizza") return line(words.dealer, { name });
  return line(scene.turn === seat ? words.your_turn : words.turn, { name });
}

function centre({ centre: cards, stocks, top, over }) {
  if (!cards || over) return [decoration("welcome", over ? "🏆" : "🐉🏰🍕")];
  const piles = stocks.map((count) =>
    element("span", { class: "labelled" }, top ? labelledCard(top) : decoration("card back"), " ", line(words.stock, { count })),
  );
  const newest = cards.length ? labelledCard(cards.at(-1), "top") : !piles.length && decoration("welcome", "📖");
  return [...piles, newest, cards.length > 1 && cardList(cards.slice(0, -1), "earlier")];
}

function seatTile({ scene, seat: own }, seat, place) {
  const won = scene.winners?.includes(place);
  const facts = [
    seat.holds > 0 && line(words.holds, { count: seat.holds }),
    seat.score !== null && line(scene.game === "ricorda" ? words.lives : words.points, { count: seat.score }),
    seat.out && !won && words.out,
  ];
  const cards = [...seat.showing, ...(place === own ? [] : seat.hand)];
  const state = won ? "winner" : seat.out ? "out" : place === scene.turn ? "turn" : "";
  return element(
    "li",
    { class: `seat ${state}`, "aria-current": state === "turn" && "true" },
    decoration("avatar", won ? "👑" : seat.bot ? "🤖" : AVATARS[place]),
    element("b", {}, seat.name),
    element("small", {}, facts.filter(Boolean).join(" · ")),
    cards.length > 0 && cardList(cards, "cards"),
  );
}

function story(pieces) {
  const items = pieces.map(({ emoji, teller, text }) => element("li", {}, decoration("", emoji), ` ${text} `, element("small", {}, `(${teller})`)));
  return items.length ? [element("h2", {}, words.story), element("ol", {}, ...items)] : [];
}

function verdict({ player, verdict: outcome, pieces }, overrule, send) {
  const chips = pieces.map((status, index) => element("li", { class: status }, decoration("", MARKS[status]), ` ${index + 1}: ${words.statuses[status]}`));
  const change = overrule && chips.length > 0 && button({ label: words.overrule }, () => send({ command: "overrule" }));
  return [element("h2", {}, line(words.verdicts[outcome], { name: player })), chips.length > 0 && element("ol", {}, ...chips), change];
}

function invitations(joins, address, send) {
  const items = joins.map(({ name, code, qr }) =>
    code
      ? element("li", {}, element("b", {}, name), element("img", { src: qr, alt: line(words.qr, { name }) }), element("code", {}, code))
      : element("li", {}, button({ label: line(words.reopen, { name }) }, () => send({ reopen: name }))),
  );
  const how = joins.some((join) => join.code) && element("p", {}, line(words.how_to_join, { address }));
  return items.length ? [element("h2", {}, words.seats), how, element("ul", {}, ...items)] : [];
}

// Lines are added and removed one by one, so that a screen reader reads each once.
function showCaptions({ captions, has_voice: hasVoice }) {
  const log = byId("captions");
  log.setAttribute("aria-live", hasVoice ? "off" : "polite");
  const wanted = new Set(captions.map(({ number }) => String(number)));
  for (const shown of [...log.children]) if (!wanted.delete(shown.dataset.number)) shown.remove();
  for (const { number, text, heard, player } of captions.filter((caption) => wanted.has(String(caption.number)))) {
    log.append(element("p", { "data-number": String(number), class: heard && "heard" }, heard && player && `${player}: `, text));
  }
}

function showMoves(prompt, send) {
  const moves = byId("moves");
  const wasHere = document.activeElement === document.body || moves.contains(document.activeElement);
  const answer = (choice) => () => send({ prompt: prompt.number, meaning: choice.meaning });
  const changed = part("choices", prompt, ({ choices }) => choices.map((choice) => button(choice, answer(choice))));
  byId("telling").hidden = !prompt?.takes_text;
  const isTyping = document.activeElement === byId("text") && byId("text").value && prompt?.takes_text;
  // The group takes the focus and not its first button, so that a second Enter cannot make a move.
  if (changed && wasHere && !isTyping) moves.focus({ preventScroll: true });
}
