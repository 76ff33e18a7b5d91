// The text's size and the background's tint, which a device keeps for all of its pages.
// It imports nothing, as the pages with no widget load it by itself.

const LOOK = "oddice:look";

function showLook(look) {
  Object.assign(document.documentElement.dataset, { odText: look.text ?? "normal", odTint: look.tint ?? "none" });
  pressLook();
}

function pressLook() {
  const { odText, odTint } = document.documentElement.dataset;
  for (const button of document.querySelectorAll(".od-look button")) {
    button.setAttribute("aria-pressed", button.dataset.text === odText || button.dataset.tint === odTint);
  }
}

// Storage may be forbidden. The choice then lasts as long as the page.
function keptLook() {
  try {
    return JSON.parse(localStorage.getItem(LOOK)) ?? {};
  } catch {
    return {};
  }
}

function chooseLook({ target }) {
  const menu = document.querySelector(".od-look");
  if (!menu?.contains(target)) return void menu?.removeAttribute("open");
  if (!target.matches("button")) return pressLook();
  const { odText: text, odTint: tint } = document.documentElement.dataset;
  const look = { text: target.dataset.text ?? text, tint: target.dataset.tint ?? tint };
  showLook(look);
  try {
    localStorage.setItem(LOOK, JSON.stringify(look));
  } catch {}
}

export function followLook() {
  if (document.documentElement.dataset.odText) return;
  showLook(keptLook());
  addEventListener("click", chooseLook);
  addEventListener("storage", ({ key }) => key === LOOK && showLook(keptLook()));
  addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector(".od-look")?.removeAttribute("open"));
}

followLook();
