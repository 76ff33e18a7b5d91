"""A page in a worker, when the server is full or the connection fails."""

from playwright.sync_api import expect

from tests.browser.layout import SCREENS
from tests.browser.visitor import MAIN
from tests.helpers import serving


def test_a_visitor_past_the_cap_is_told_and_gets_the_next_seat(visitor):
    with serving.serve("--max-pages=1") as server:
        first, second = visitor().open(f"{server.url}explain"), visitor(**SCREENS["phone"])
        second.page.goto(f"{server.url}lessons/2")
        second.sees("Every seat on this server is taken")
        second.inspect("full")
        first.page.goto("about:blank")
        assert "Every seat" not in second.settle().inspect("seated").text


def test_a_click_into_a_socket_that_has_gone_quiet_is_played_once(server, visitor):
    player = visitor()
    player.page.clock.install()
    player.open(f"{server.url}play/inverted-dice").click("Start the game")
    player.page.evaluate(
        """() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            WebSocket.prototype.send = send;
            window.deafened = this;
            this.onmessage = null;
            this.send(text);
        };
    }"""
    )
    player.page.locator(MAIN).click()
    player.page.clock.run_for(3000)
    player.sees("Your last click has not got through yet")
    player.page.clock.run_for(6000)
    player.settle().sees("Roll 1 of 3")
    assert player.page.evaluate("deafened.readyState") >= 2
    expect(player.page.get_by_text("last click")).to_be_hidden()


def test_a_paste_that_is_too_big_is_refused_and_the_page_goes_on(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice")
    name = player.page.locator("[name=name0]")
    name.evaluate("field => { field.type = 'hidden'; field.value = 'x'.repeat(11e6) }")
    player.click("Start the game").sees("The limit is 8 MB")
    name.fill("Ada")
    player.click("Start the game").sees("Ada, roll")
