// Reads a seat's secrets to its earphones, unless that is left to a screen reader.

import { byId } from "./elements.js";

const NORMAL_WORDS_A_MINUTE = 165;
let mayHaveVoice = false;

export function hush() {
  window.speechSynthesis?.cancel();
}

export function whisper(text) {
  const voice = mayHaveVoice && byId("use-voice").checked && localVoice();
  const leaveToScreenReader = () => {
    byId("whisper").setAttribute("aria-live", "polite");
    byId("whisper").replaceChildren(text);
  };
  if (!voice) return leaveToScreenReader();
  byId("whisper").setAttribute("aria-live", "off");
  byId("whisper").replaceChildren(text);
  const sentence = new SpeechSynthesisUtterance(text);
  Object.assign(sentence, { voice, lang: voice.lang, rate: byId("rate").value / NORMAL_WORDS_A_MINUTE });
  sentence.onerror = ({ error }) => ["canceled", "interrupted"].includes(error) || leaveToScreenReader();
  hush();
  speechSynthesis.speak(sentence);
}

// A voice that is not on the device would send the hand to somebody's server.
function localVoice() {
  const { lang } = document.documentElement;
  return window.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(lang));
}

// An iPhone lets a page speak only after it has done so once inside a tap.
function unlock() {
  if (mayHaveVoice || !byId("use-voice").checked || !window.speechSynthesis) return;
  speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  mayHaveVoice = true;
}

addEventListener("click", unlock);
addEventListener("keydown", unlock);
