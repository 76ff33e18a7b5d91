"""Whether a person can see what to do, and the control to do it with, without scrolling."""

SCREENS = {
    "projector": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True},
}

SLIDE_SPILLS = """() => {
  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) return ["the page"];
  const outside = (box, frame) => box.width && (box.left < frame.left - 1
    || box.right > frame.right + 1 || box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
  const frameOf = (part) => part.parentNode.closest("svg, .od-slide-stage, .od-slide");
  const parts = ".od-slide :is(h2, p, li, tr, blockquote, [role=img], text)";
  return [...document.querySelectorAll(parts)]
    .filter((part) => outside(part.getBoundingClientRect(), frameOf(part).getBoundingClientRect()))
    .map((part) => part.textContent);
}"""

_HIDDEN = """() => {
    scrollTo(0, 0);
    const shown = (selector) => [...document.querySelectorAll(selector)].find(
        (one) => one.offsetWidth && !one.closest("details:not([open]), .od-notice"));
    const wanted = {
        instruction: shown(".od-step :is(.od-prose, .od-prompt)") ?? shown(".od-prompt")
            ?? shown("main :is(h1, h2, p, .od-drop)"),
        control: shown(".od-main:not([aria-disabled])") ?? shown(".od-main")
            ?? shown("main :is(button, .od-button)"),
    };
    return Object.entries(wanted).flatMap(([name, one]) => {
        if (!one) return [`There is no ${name}`];
        const { left, right, top, bottom } = one.getBoundingClientRect();
        const middle = (left + right) / 2;
        const ends = [top + 3, bottom - 3].map((y) => document.elementFromPoint(middle, y));
        const clear = ends.every((found) => found && (one.contains(found) || found.contains(one)));
        const words = one.innerText.slice(0, 40);
        return clear ? [] : [`The ${name}, "${words}", ends at ${Math.round(bottom)}`];
    });
}"""


_SPILT = """() => [...document.querySelectorAll(".od-inline-dice")].filter((dice) => {
    const room = dice.closest("button, td, th, .od-verdict, .od-box, .od");
    return dice.lastChild.getBoundingClientRect().right > room.getBoundingClientRect().right;
}).map((dice) => dice.ariaLabel)"""

_MISLEADING = """() => {
    const buttons = [...document.querySelectorAll(".od-step button")];
    const label = (button) => button.textContent.trim();
    const told = document.querySelector(".od-onward .od-note").textContent;
    const offered = buttons.filter((button) => button.matches(":not([aria-disabled])")).map(label);
    const off = buttons.map(label).filter((words) => words && !offered.includes(words));
    const words = document.querySelector(".od-lesson").innerText;
    const named = [...words.matchAll(/(?:press|tap|click) “(.+?)”/gi)].map((found) => found[1]);
    return [
        ...off.filter((words) => told.startsWith(`${words} `)),
        ...named.filter((name) => !offered.includes(name)),
    ];
}"""


def spilt(visitor):
    """The dice that stick out of their button, cell or box."""
    return visitor.page.evaluate(_SPILT)


def misleading(student):
    """The buttons that a lesson's step says to press, though they are switched off or absent."""
    return student.page.evaluate(_MISLEADING)


def hidden(visitor):
    """What is out of view or covered, in words."""
    return visitor.page.evaluate(_HIDDEN)


def in_view(visitor):
    assert hidden(visitor) == [], visitor.page.url
    return visitor
