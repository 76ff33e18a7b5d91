"""The button "Why?" in both games, by keyboard and on a phone."""

import pytest

from tests.browser.visitor import PHONE


@pytest.mark.parametrize("device", [{}, PHONE])
def test_why_opens_in_view_and_closes_by_keyboard(server, visitor, device):
    guest = visitor(**device)
    for route, name in [("odicey/editor", "Why?"), ("dice-lab", "Why? Exactly")]:
        why = guest.open(f"{server.url}{route}").button(name)
        why.press("Enter")
        guest.settle().inspect(f"why-{route.replace('/', '-')}")
        assert why.evaluate("button => button === document.activeElement")
        top = guest.page.locator(".od-working").bounding_box()["y"]
        assert 0 <= top < guest.page.viewport_size["height"]
        guest.button("Close").press("Enter")
        assert not guest.settle().has(".od-working")
        assert guest.page.evaluate("!!document.activeElement.closest('[data-focus]')")
