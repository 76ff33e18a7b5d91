"""Whether a person can see what to do, and the control to do it with, without scrolling."""

SCREENS = {
    "projector": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 390, "height": 720}, "has_touch": True},
}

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


def hidden(visitor):
    """What is out of view or covered, in words."""
    return visitor.page.evaluate(_HIDDEN)


def in_view(visitor):
    assert hidden(visitor) == [], visitor.page.url
    return visitor
