"""News through a real server and its workers."""

import asyncio

import oddice
from oddice.rooms.client import Room, request
from tests.helpers.light_client import LightClient, run


async def shows(client, words):
    """Sends nothing, and gives up long before a page would read again by itself."""
    async with asyncio.timeout(20):
        while words not in client.state["_html"]:
            await client.drawing()
    assert client.state["_signal"]["wait"] is None


def test_a_pause_a_roll_and_a_move_arrive_with_no_tick(server):
    room = Room(server.url, *request("POST", f"{server.url}api/rooms", {}).values())
    ada, ben = (oddice.join_room(f"{server.url}join/{room.code}", name) for name in ("Ada", "Ben"))
    seats = [seat.call("GET")["id"] for seat in (ada, ben)]

    async def visit():
        teacher = await LightClient(server.url).open("room/teach", teacher=room.member)
        lesson = await LightClient(server.url).open("lessons/2", member=ada.member)
        mover = await LightClient(server.url).open("room/student", member=ada.member)
        rival = await LightClient(server.url).open("room/student", member=ben.member)
        await mover.click("Roll 10")
        await shows(teacher, "10 rolls by the class")

        ada.call("POST", "games", {"id": "g", "game": "odicey", "seats": seats})
        await shows(rival, "Ada challenges you")
        await rival.click("Accept")
        await shows(mover, "Ada to move")
        await mover.click("Play")
        await mover.click("Roll[^<]*")
        await shows(rival, "Ada rolled ")

        room.call("PATCH", "", {"paused": True})
        await shows(lesson, "paused the class")
        await shows(rival, "The class is paused")
        for client in (teacher, lesson, mover, rival):
            await client.leave()

    run(visit())
