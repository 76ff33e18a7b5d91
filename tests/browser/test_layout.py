import pytest

from oddice.app.pages import notebooks
from tests.browser.layout import SCREENS, hidden
from tests.browser.visitor import MAIN


def test_every_page_shows_its_instruction_and_its_main_control(server, visitor):
    """On arrival, and after each of the first presses of the main button."""
    guest, faults = visitor(has_touch=True), {}

    def look(place):
        for name, screen in SCREENS.items():
            guest.page.set_viewport_size(screen["viewport"])
            if found := hidden(guest):
                faults[place, name] = found

    for route in ("", "join", "room", "check"):
        guest.page.goto(server.url + route)
        look(route)
    for page in notebooks.built_in():
        guest.open(server.url + page.route)
        for presses in range(3):
            look(f"{page.route} after {presses}")
            if not guest.has(f"button{MAIN}") or page.route.startswith("lessons"):
                break
            guest.press(f"button{MAIN}")
    assert not faults, "\n".join(map(str, faults.items()))


@pytest.mark.parametrize("style", ["margin-top: 900px", "position: relative; z-index: -1"])
def test_the_check_sees_a_control_that_is_too_low_or_covered(visitor, style):
    guest = visitor()
    cover = "<div style='position: fixed; inset: 40px 0 0; background: red'></div>"
    button = f"<button class=od-main style='{style}; height: 60px'>Go</button>"
    guest.page.set_content(f"<p class=od-prompt style='margin: 0'>Do it</p>{button}{cover}")
    assert [fault[:17] for fault in hidden(guest)] == ['The control, "Go"']
