// The patient's window: a picture, or a calm circle. It is sent nothing else.

const [calm, emoji, image] = ["calm", "emoji", "image"].map((id) => document.getElementById(id));

async function follow() {
  const view = await fetch("/visit/patient/state").then((response) => response.json()).catch(() => ({}));
  const source = view.image ? `/pictures/${view.image}` : "";
  if (source && image.getAttribute("src") !== source) image.src = source;
  image.hidden = !source;
  emoji.hidden = !view.emoji;
  emoji.textContent = view.emoji ?? "";
  calm.hidden = Boolean(source || view.emoji);
  calm.classList.toggle("listening", Boolean(view.listening));
  setTimeout(follow, 150);
}

follow();
