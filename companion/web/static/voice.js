// Reads a seat's secrets to its earphones, unless that is left to a screen reader.

import { byId } from "./elements.js";

const NORMAL_WORDS_A_MINUTE = 165;

export function hush() {
  window.speechSynthesis?.cancel();
}

export function whisper(text) {
  const speaks = byId("use-voice").checked;
  byId("whisper").setAttribute("aria-live", speaks ? "off" : "polite");
  byId("whisper").replaceChildren(text);
  if (!speaks || !window.speechSynthesis) return;
  const sentence = new SpeechSynthesisUtterance(text);
  sentence.lang = document.documentElement.lang;
  // A voice that is not on the device would send the hand to somebody's server.
  const local = speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith(sentence.lang));
  if (local) sentence.voice = local;
  else if (speechSynthesis.getVoices().length) return;
  sentence.rate = byId("rate").value / NORMAL_WORDS_A_MINUTE;
  hush();
  speechSynthesis.speak(sentence);
}
