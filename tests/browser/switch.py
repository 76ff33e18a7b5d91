"""The switch between languages, as a visitor uses it."""

from playwright.sync_api import expect

from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.base.messages import known, local

GERMAN = """msgid ""
msgstr ""
"Language: de\\n"

msgid "Home"
msgstr "Start"

msgid "Dice lab"
msgstr "</title><img src=x onerror=hacked()>Labor"

msgid "Reconnecting…"
msgstr "\\"><img src=x onerror=hacked()>"

msgid "Language: {name}"
msgstr "Sprache"

msgid "Start the game"
msgstr "<b>Los</b>"
"""


def said(code, english):
    """As the catalogue has it today."""
    with speaking(catalogues.named(code)):
        words = local(known(english))
    assert code == "en" or words != english
    return words


def pick(visitor, code):
    visitor.page.click(".od-language summary")
    visitor.page.click(f"[data-language={code}]")
    expect(visitor.page.locator(".od-language summary")).to_have_text(code.upper())
    expect(visitor.page.locator(f".od[aria-busy]:not([lang={code}])")).to_have_count(0)
    return visitor
