// Reads aloud what is in view, with a voice that is on the device. Its words are in oddice/drawing/speech.py.

import { make } from "./elements.js";
import { NO_AIDS, inOnePiece } from "./terms.js";

const WITH_BUTTON = `.od-lesson > .od-spread:has(h2), .od-prompt:not(.od-step *), .od-verdict:not(.od-step :not(.od-box > *)) > div,
  .od-meaning p, :is(.od-box, .od-fold > div) > .od-prose > :first-child, .od-rules > :first-child > p`;
const READ = "h2, h3, p, li, figcaption, .od-prose, .od-verdict, .od-options, .od-tray";
const FRACTION = "mfrac:not([linethickness='0'])";
const UNREAD = "[aria-hidden], .od-unseen, .od-meaning, svg, select, form, .od-chips, .od-card, .od-move-list, [data-embed], details:not([open]), button:not(.od-options *)";

// Apple's voices that sing, whisper or sound like robots, and its standard ones. Chrome tells only their names.
const NOVELTY = /eloquence|\b(Albert|Bad ?News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good ?News|Grandma|Grandpa|Hysterical|Jacques|Jester|Junior|Kathy|Organ|Princess|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
const STANDARD = { en: /Samantha|Daniel|Karen/, es: /Mónica|Paulina/, fr: /Thomas|Amélie/ };

function voiceFor(lang) {
  const all = window.speechSynthesis?.getVoices() ?? [];
  const [language] = lang.split("-");
  const tag = (voice) => voice.lang.toLowerCase().replace("_", "-");
  // Voices that are not on the device would send the words to a company's server.
  let voices = all.filter((voice) => voice.localService && tag(voice).split("-")[0] === language);
  // Safari calls every voice the default, which then says nothing of the reader's choice.
  const isChosen = (voice) => voice.default && !all.every((one) => one.default);
  const isFrom = (country) => (voice) => tag(voice) === country.toLowerCase();
  const wishes = [
    (voice) => isChosen(voice) || !NOVELTY.test(voice.voiceURI),
    ...navigator.languages.map(isFrom),
    isChosen,
    isFrom(language === "en" ? "en-US" : `${language}-${language}`),
    (voice) => STANDARD[language]?.test(voice.name),
  ];
  for (const wish of wishes) if (voices.some(wish)) voices = voices.filter(wish);
  return voices[0];
}

function inWords(nodes, { faces, signs, phrases }) {
  const phrase = (name, a, b) => ` ${phrases[name].replace(/\{([ab])\}/g, (_, part) => (part === "a" ? a : b))} `;

  function formula(node) {
    const parts = [...node.children].map(formula);
    const name = node.localName;
    // The tall brackets around "5 choose 2" are not said.
    if (!parts.length) return node.matches("mo:has(+ [linethickness='0']), [linethickness='0'] + mo") ? "" : node.textContent;
    if (node.matches("[linethickness='0']")) return phrase("choose", ...parts);
    if (name === "msup" && parts[1] === "2") return phrase("squared", parts[0]);
    if (name === "msqrt") return phrase(name, parts.join(" "));
    if (name === "mfrac") return phrase(name, ...parts.map((part, at) => (/[+−]/.test(part) || node.children[at].querySelector(FRACTION) ? phrase("brackets", part) : part)));
    if (phrases[name]) return phrase(name, ...parts);
    return parts.join(" ").replace(/\bP \(([^()]*)\)/g, (_, a) => phrase("chance", a)).replace(/\(([^()]*)\)/g, (_, a) => phrase("brackets", a));
  }

  function said(node, isRead) {
    if (node.nodeType === Node.TEXT_NODE) return isRead ? node.data.replace(/\n/g, " ") : "";
    const { display } = getComputedStyle(node);
    if (display === "none" || node.matches(UNREAD)) return "";
    isRead ||= node.matches(READ);
    if (node.localName === "math") return isRead ? formula(node) : "";
    if (node.matches(".od-inline-dice, .od-tray")) {
      const label = node.getAttribute("aria-label");
      // Dice that show no face are only decoration.
      if (!/\d/.test(label)) return "";
      const dice = label.replace(/\b[1-6]\b/g, (face) => faces[face - 1]);
      return node.matches(".od-tray") ? `\n${dice}\n` : isRead ? dice : "";
    }
    const words = [...node.childNodes].map((child) => said(child, isRead)).join("");
    return display === "table-cell" ? `${words}, ` : display.startsWith("inline") ? words : `\n${words}\n`;
  }

  return nodes
    .map((node) => said(node, false))
    .join("\n")
    .replace(/(\d)[\u00a0\u202f](?=\d{3})/g, "$1")
    .replace(/(\d+(?:[,.]\d+)*)\/(\d+(?:[,.]\d+)*)/g, (_, a, b) => phrase("mfrac", a, b))
    .replace(/(\d+(?:[,.]\d+)*)–(\d+(?:[,.]\d+)*)/g, (_, a, b) => phrase("range", a, b))
    .replace(/\bP\(([^()]*)\)/g, (_, a) => phrase("chance", a))
    .replace(/[^\p{L}\d\s]/gu, (sign) => (signs[sign] ? ` ${signs[sign]} ` : sign))
    .split("\n")
    .map((line) => line.replace(/\s+/g, " ").replace(/ ([.,])/g, "$1").trim())
    .filter((line) => /[\p{L}\d]/u.test(line));
}

// What a button reads, by where it stands.
function passageOf(button) {
  const place = button.parentNode;
  if (place.matches(".od-spread")) return [button.nextSibling, place.parentNode.querySelector(".od-step")];
  if (place.matches(".od-body > h3")) {
    const step = [place];
    for (let node = place; (node = node.nextElementSibling) && !node.matches("h3"); ) step.push(node);
    return step;
  }
  if (place.matches(".od-meaning p")) return [place];
  const words = place.closest(".od-verdict, .od-prompt, .od-rules, .od-prose");
  if (words.matches(".od-box > .od-prose")) return [words.parentNode];
  return [...words.parentNode.querySelectorAll(":scope > .od-herald > .od-omen"), words];
}

export function readingAloud({ frame, body, model, redraw }) {
  const speech = window.speechSynthesis;
  let aids, voice, reading;

  function stop() {
    if (!reading) return;
    reading.button.setAttribute("aria-pressed", false);
    reading = null;
    speech.cancel();
  }

  function read(button) {
    const lines = inWords(passageOf(button), aids);
    const { lang } = voice;
    // They are held, as a browser may otherwise forget to say that they have ended.
    const utterances = lines.map((line) => Object.assign(new SpeechSynthesisUtterance(line), { voice, lang }));
    if (!lines.length) return;
    const mine = (reading = { button, utterances, about: button.dataset.about });
    const end = () => {
      if (reading !== mine) return;
      button.setAttribute("aria-pressed", false);
      reading = null;
    };
    speech.cancel();
    button.setAttribute("aria-pressed", true);
    for (const one of utterances) speech.speak(Object.assign(one, { onerror: end }));
    utterances[lines.length - 1].onend = end;
  }

  function update() {
    const before = [aids, Boolean(voice)];
    aids = model.get("_signal").reading ?? aids;
    voice = aids && voiceFor(frame.lang);
    if (before[1] !== Boolean(voice) || (voice && before[0] !== aids)) redraw();
    if (!reading?.button.isConnected || reading.button.dataset.about !== reading.about) stop();
  }

  body.addEventListener("click", ({ target }) => {
    if (!target.matches(".od-read") || target.closest(".od-body") !== body) return;
    const wasReading = reading?.button === target;
    stop();
    if (!wasReading) read(target);
  });
  speech?.addEventListener?.("voiceschanged", update);
  addEventListener("pagehide", stop);

  return {
    prepare(next) {
      if (!voice) return;
      const cells = [...next.children].filter((node) => node.matches("h3"));
      for (const place of [...cells, ...next.querySelectorAll(WITH_BUTTON)]) {
        if (place.closest(NO_AIDS) || !place.textContent) continue;
        const about = place.textContent;
        const state = { "aria-label": aids.button, "aria-pressed": about === reading?.about, "data-about": about };
        const first = place.firstElementChild?.matches("p") ? place.firstElementChild : place;
        inOnePiece(first).prepend(make("button", { type: "button", class: "od-read", "data-key": "read", ...state }));
      }
    },
    drawn: update,
    removed() {
      stop();
      speech?.removeEventListener?.("voiceschanged", update);
      removeEventListener("pagehide", stop);
    },
  };
}
