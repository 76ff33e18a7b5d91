"""Which of a device's voices reads."""

import re

from tests.browser.switch import pick
from tests.browser.voices import heard, with_voices
from tests.helpers.paths import FIXTURES

LISTING = (FIXTURES.parent / "reference/apple-voices.txt").read_text("utf-8").splitlines()
APPLE = [line.split(" ", 2) for line in LISTING if not line.startswith("#")]


def voice(address, lang, name, default=False):
    return {
        "voiceURI": address,
        "lang": lang,
        "name": name,
        "localService": True,
        "default": default,
    }


SAFARI = [voice(*one, default=True) for one in APPLE]
# Chrome gives a voice's name as its address, in the Mac's own language.
CHROME = [voice(name, lang, name) for _, lang, name in [("", "en-US", "Bonnes nouvelles"), *APPLE]]


def reader(student, voices, *languages):
    student.page.evaluate(
        """([voices, value]) => {
          Object.defineProperty(navigator, "languages", { value, configurable: true });
          speechSynthesis.install(voices);
        }""",
        [voices, languages],
    )
    assert heard(student)
    name = student.page.evaluate("speechSynthesis.queue[0].voice.name")
    student.page.evaluate("speechSynthesis.finish()")
    return name


def test_an_ordinary_voice_of_the_readers_country_wins_over_every_novelty(server, visitor):
    student = with_voices(visitor(), SAFARI).open(f"{server.url}lessons/5")
    expected = {
        "en": {"en-US": "Samantha", "en-GB en-US": "Daniel", "en-AU": "Karen", "fr-FR": "Samantha"},
        "fr": {"fr-FR": "Thomas", "fr-CA": "Amélie", "fr-BE": "Thomas"},
        "es": {"es-ES": "Mónica", "es-MX": "Paulina", "en-US": "Mónica"},
    }
    for code, names in expected.items():
        pick(student, code).page.wait_for_selector(f"main [lang={code}] .od-read")
        for voices in (SAFARI, SAFARI[::-1], CHROME):
            assert {tags: reader(student, voices, *tags.split()) for tags in names} == names


def test_the_one_default_is_the_readers_choice_and_a_novelty_is_the_last_resort(server, visitor):
    student = with_voices(visitor(), SAFARI).open(f"{server.url}lessons/5")
    chosen = [one | {"default": one["name"] == "Reed"} for one in SAFARI]
    assert reader(student, chosen, "en-US") == "Reed"
    few = [one for one in SAFARI if re.search("eloquence|synthesis|Moira", one["voiceURI"])]
    assert reader(student, few, "en-US") == "Moira"
