// Joins a seat, keeps the connection to the table, and turns keys into taps.

import { byId, words } from "./elements.js";
import { show } from "./views.js";
import { hush, whisper } from "./voice.js";

const RECONNECT_MS = 1000;
const KEY_NAMES = { " ": "space", Enter: "enter", Escape: "escape" };
let socket, state;

// A tab keeps its own seat; a new tab on the same phone finds the last one.
const token = () => sessionStorage.token ?? localStorage.token ?? "";

function send(message) {
  if (message.command === "quit" && !confirm(words.really_quit)) return false;
  if (socket.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

function connect() {
  const opened = new WebSocket(`ws://${location.host}/live`);
  socket?.close();
  socket = opened;
  opened.onopen = () => opened.send(JSON.stringify({ token: token() }));
  opened.onmessage = ({ data }) => socket === opened && receive(JSON.parse(data));
  opened.onclose = () => {
    if (socket !== opened) return;
    if (!byId("connection").textContent) byId("connection").textContent = words.disconnected;
    setTimeout(() => socket === opened && connect(), RECONNECT_MS);
  };
}

function receive(message) {
  byId("connection").textContent = "";
  if ("whisper" in message) return whisper(message.whisper);
  if (JSON.stringify(message.scene) !== JSON.stringify(state?.scene)) byId("whisper").textContent = "";
  state = message;
  show(state, send);
}

async function join(code) {
  const reply = await fetch("/join", { method: "POST", body: JSON.stringify({ code }) }).then(
    (response) => response.json(),
    () => ({ error: "disconnected" }),
  );
  byId("join-error").textContent = reply.error ? words[reply.error] : "";
  if (reply.token) sessionStorage.token = localStorage.token = reply.token;
}

async function enter() {
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", "/");
  if (link.has("table")) sessionStorage.token = link.get("table");
  if (link.has("code")) await join(link.get("code"));
  connect();
}

function press(event) {
  const key = KEY_NAMES[event.key] ?? event.key.toLowerCase();
  if (key === "escape") hush();
  const isTyping = event.target.matches("input:not([type=checkbox], [type=range])");
  const pressesControl = ["space", "enter"].includes(key) && event.target.matches("button, summary, input");
  if (!state || !byId("use-keys").checked || isTyping || pressesControl || event.repeat) return;
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  const choice = state.prompt?.choices.find((offered) => offered.key === key);
  const command = state.commands.find((offered) => offered.key === key);
  if (choice) send({ prompt: state.prompt.number, meaning: choice.meaning });
  else if (command) send({ command: command.meaning });
  else if (key === "r") whisper(byId("whisper").textContent || (state.captions.at(-1)?.text ?? ""));
  else if (key === "?") byId("more").open = !byId("more").open;
  else return;
  event.preventDefault();
}

byId("join").onsubmit = async (event) => {
  event.preventDefault();
  await join(byId("code").value);
  connect();
};
byId("telling").onsubmit = (event) => {
  event.preventDefault();
  if (state && send({ prompt: state.prompt.number, text: byId("text").value })) byId("text").value = "";
};
for (const input of byId("preferences").querySelectorAll("input")) {
  const property = input.type === "checkbox" ? "checked" : "value";
  if (input.id in localStorage) input[property] = JSON.parse(localStorage[input.id]);
  input.onchange = () => (localStorage[input.id] = JSON.stringify(input[property]));
}
addEventListener("keydown", press);
addEventListener("hashchange", enter);
// A phone that has slept may hold a dead socket that has not noticed.
document.addEventListener("visibilitychange", () => document.hidden || connect());
enter();
