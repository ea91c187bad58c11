// The therapist's window during a visit.

import { clock } from "./forms.js";

const RECALLED = ["verbatim", "reworded", "out_of_order"];
const byId = (id) => document.getElementById(id);
const { patient, ...lists } = byId("visit").dataset;
const [words, marks] = [lists.words, lists.marks].map((text) => JSON.parse(text));
let state = {};
let asked = 0;
let shown = 0;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

// Only what has changed is drawn again, and the focus stays on the same button.
const drawn = {};
function draw(id, from, children) {
  const key = JSON.stringify(from);
  if (drawn[id] === key) return;
  drawn[id] = key;
  const focused = byId(id).contains(document.activeElement) && document.activeElement.name;
  byId(id).replaceChildren(...children().filter(Boolean));
  if (focused) (byId(id).querySelector(`[name="${focused}"]`) ?? byId(id).querySelector("button"))?.focus();
}

async function ask(wish) {
  const number = ++asked;
  const options = wish && { method: "POST", body: new URLSearchParams({ question: state.question, step: state.begun, attempt: state.attempt, ...wish }) };
  const answer = await fetch("/visit/state", options).then((response) => response.json()).catch(() => null);
  if (number < shown) return;
  shown = number;
  state = answer ?? { ...state, problem: words.lost };
  if (state.plan) show();
}

function button(name, label, wish, className = "", question = "") {
  // The second click of a double one would land on the next question's button.
  const onclick = (event) => event.detail < 2 && (!question || confirm(question)) && ask(wish);
  return make("button", { type: "button", name, className, onclick }, label);
}

function controls() {
  const next = state.plan[state.begun];
  if (!state.running) {
    const leave = make("a", { href: patient, className: next ? "button quiet" : "button main" }, words.to_patient);
    return [next && button("next", `${words.start} ${next}`, { action: "next" }, "main"), leave];
  }
  const answers = state.answers.map(({ id, label }) => {
    const answer = button(id, label, { action: "answer", answer: id }, id === "finished" ? "main" : "");
    if (id === "therapist") answer.ariaPressed = state.speaker === "therapist";
    return answer;
  });
  return [
    ...answers,
    state.takes_text && button("pause", words.pause, { action: "pause" }),
    state.question && button("stop", words.stop, { action: "stop" }, "quiet"),
    state.question && button("discard", words.discard, { action: "discard" }, "quiet", words.really_discard),
  ];
}

function unitRow(unit, index) {
  const isRecalled = RECALLED.includes(unit.mark);
  const isCued = RECALLED.includes(unit.cued);
  const byHand = (mark, sign, label) => {
    const isSet = unit.by_hand && unit.mark === mark;
    const toggle = button(`${mark}${index}`, sign, { action: "mark", unit: index, mark: isSet ? "" : mark });
    return Object.assign(toggle, { ariaLabel: `${label}: ${unit.text}`, ariaPressed: isSet, title: label });
  };
  return make(
    "li",
    { className: isRecalled || isCued ? "recalled" : (unit.mark ?? "") },
    make("span", { className: "text" }, unit.text),
    unit.mark && (isCued || unit.mark !== "omitted") && make("small", {}, isCued ? words.with_a_cue : marks[unit.mark]),
    unit.mark && byHand("reworded", "✓", words.recalled),
    unit.mark && byHand("omitted", "✕", words.not_recalled),
  );
}

function resultRow(result) {
  const link = make("a", { href: `${patient}/attempts/${result.id}` }, [result.title, result.phase].filter(Boolean).join(": "));
  const flag = result.to_check && make("span", { className: "mark uncertain" }, words.to_check);
  return make("li", {}, link, flag, make("b", {}, `${result.recalled}/${result.units}`));
}

function show() {
  const { plan, begun, running, delayed } = state;
  draw("plan", [begun, running], () =>
    plan.map((title, place) => {
      const isNow = running && place === begun - 1;
      return make("li", { className: place < begun && !isNow ? "done" : "", ariaCurrent: isNow ? "step" : null }, title);
    }),
  );
  draw("line", [state.line, begun], () => [begun ? state.line : words.before_start]);
  draw("picture", state.patients_view.emoji, () => [state.patients_view.emoji]);
  draw("problem", state.problem, () => [state.problem]);
  draw("buttons", [running, begun, state.answers, state.speaker, state.takes_text, !state.question], controls);
  draw("units", state.units, () => state.units.map(unitRow));
  draw("transcript", state.transcript, () => state.transcript.map(({ text, speaker }) => make("p", { className: speaker }, speaker === "therapist" ? `[${text}]` : text)));
  draw("results", state.results, () => state.results.map(resultRow));
  draw("delayed", delayed, () => (delayed ? [`${words.delayed} «${delayed.title}»`, make("b", {}, delayed.seconds ? clock(delayed.seconds) : words.now)] : []));
  byId("problem").hidden = !state.problem;
  byId("delayed").hidden = !delayed;
  byId("typing").hidden = !running || !state.takes_text;
  Object.assign(byId("level"), { hidden: state.level === null, value: Math.sqrt((state.level ?? 0) * 8) });
}

byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  ask({ action: "text", text: event.target.text.value });
  event.target.reset();
});

async function follow() {
  await ask();
  setTimeout(follow, 200);
}
follow();
