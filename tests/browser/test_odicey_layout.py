"""In each state of Odicey's pages, what to do and the means to do it share one screen."""

import os

import pytest

HIDDEN = """() => {
  scrollTo(0, 0);
  const parts = `.od-task .od-verdict, .od-body .od-prompt, .od-sea, .od-main,
    .od-choices button, .od-die-button, .od-outcome > .od-verdict:first-child, .od-outcome button`;
  return [...document.querySelectorAll(parts)].filter((part) => {
    const box = part.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return box.bottom > innerHeight || box.right > innerWidth || !part.contains(top);
  }).map((part) => `${part.textContent.slice(0, 30)}: ${part.getBoundingClientRect().bottom}`);
}"""
WALKS = {
    "odicey/tutorial": (
        "a1, b1, Try again, e2, Next rule, c3, Roll c3, c3, Next rule, c3, Roll c3, c3, Next rule, "
        "c3, a1, b1, Next rule, Roll two, a2, b2, Send two, a1, b1, Send a1, Next rule, b3, d3, "
        "Roll b3, b3, d3"
    ),
    "odicey/puzzles": (
        "b1, b2, Show the answer, #2, =1/2, =1/18, Next puzzle, Roll two, Show the answer, #4, "
        "d4, c5"
    ),
    "odicey/editor": "d1, white 4, d1, Play from here, Roll two",
    "play/odicey": (
        "*4, Start the game, !Type in real dice, =1 2 3, a1, b2, c4, Pick two, =4 4, e1, e2, "
        "Send two"
    ),
}


def take(guest, step):
    """A button's name, or #puzzle, *players, !switch or =typing."""
    if step[0] == "#":
        guest.unfold("All puzzles").click(step[1:])
    elif step[0] == "*":
        guest.choose("Players", step[1:])
    elif step[0] == "!":
        guest.switch(step[1:])
    elif step[0] == "=":
        guest.fill("", step[1:], enter=True)
    else:
        guest.click(step)


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize("path", WALKS)
def test_the_task_and_its_controls_are_in_view(server, visitor, path, width):
    guest = visitor(viewport={"width": width, "height": 720}, reduced_motion="reduce")
    guest.open(server.url + path)
    hidden = {}
    for number, step in enumerate(["", *WALKS[path].split(", ")]):
        if step:
            take(guest, step)
        if parts := guest.page.evaluate(HIDDEN):
            hidden[number, step] = parts
        if folder := os.environ.get("SCREENSHOTS"):
            guest.page.screenshot(path=f"{folder}/{path.replace('/', '-')}-{width}-{number}.png")
    assert hidden == {}
