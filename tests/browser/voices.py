"""A stand-in for the browser's speech, which notes what it is asked to say."""

import json

ON_DEVICE = [
    {"name": "Cloud", "lang": "en-US", "localService": False, "default": True},
    {"name": "Anne", "lang": "en-GB", "localService": True, "default": False},
    {"name": "Zoé", "lang": "fr_FR", "localService": True, "default": False},
    {"name": "Nube", "lang": "es-ES", "localService": False, "default": False},
]

_SCRIPT = """(voices) => {
  const speech = Object.assign(new EventTarget(), {
    queue: [],
    getVoices: () => voices,
    speak: (utterance) => speech.queue.push(utterance),
    cancel: () => speech.queue.splice(0).forEach((one) => setTimeout(() => one.onerror?.())),
    finish: () => speech.queue.splice(0).forEach((one) => one.onend?.()),
    install: (late) => (voices = late) && speech.dispatchEvent(new Event("voiceschanged")),
  });
  Object.defineProperty(window, "speechSynthesis", { value: speech });
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
}"""


def with_voices(visitor, voices=ON_DEVICE):
    visitor.context.add_init_script(f"({_SCRIPT})({json.dumps(voices)})")
    return visitor


def queued(visitor):
    return visitor.page.evaluate("speechSynthesis.queue.map((one) => one.text)")


def heard(visitor, within="body"):
    """What the first button there reads."""
    visitor.page.locator(f"{within} .od-read").first.click()
    return queued(visitor)
