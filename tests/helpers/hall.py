"""Tournaments in a store, with no server between it and the test."""

import json

import oddice
from oddice import inverted, odicey
from oddice.games.tournaments import formats
from oddice.rooms.database import store
from oddice.rooms.protocol import Request
from oddice.rooms.requests import lifetime, routing, seats
from oddice.rooms.tournaments import records, ticking
from tests.helpers import serving

SPRINT = {"kind": "inverted-dice", "variant": "sprint"}
ODICEY = {"kind": "odicey", "rounds": 3, "minutes": 5}
TEACHER = ""


class Hall:
    """A room whose server's ticks, and time of day, the test makes."""

    def __init__(self, url, names=("Ada", "Ben", "Cy")):
        self.url, self.now, self.started = url, 1000, 0
        self.uptime, self.count = 0, None
        self.store = store.Store(url, lambda: self.now)
        opened = lifetime.open_room(self.store, "2")
        self.code, self.key = opened["code"], opened["key"]
        for name in names:
            seats.join(self.store, self.code, name, name * 32)
        self.ids = {name: key for key, name in self.ask(TEACHER, "GET", "desk")["students"]}

    def do(self, who, action, *words):
        with self.store.caller(self.code, who * 32 or self.key) as caller:
            return action(caller, *words)

    def answer(self, who, method, path="", **body):
        subject, _, item = path.partition("/")
        return self.do(who, routing.answer, Request(method, self.code, subject, item, "", body))

    def ask(self, who, method, path="", **body):
        return json.loads(json.dumps(self.answer(who, method, path, **body).reply))

    def tick(self, seconds=0):
        self.uptime += seconds
        tick = ticking.tick(self.code, self.count, self.uptime, self.store)
        self.count = tick.count
        return tick

    def wait(self, seconds):
        """The first tick finds where the clock stands."""
        self.tick()
        return self.tick(seconds)

    def start(self, asked, *who_come):
        self.started += 1
        self.id = self.ask(TEACHER, "POST", "tournaments", key=f"k{self.started}", **asked)["id"]
        for who in who_come:
            self.come(who)
        return self

    @property
    def secret(self):
        return self.do(TEACHER, records.find).secret

    def steer(self, **change):
        now = self.standings()
        stage = {"round": now["round"], "phase": now["phase"]}
        self.ask(TEACHER, "PATCH", f"tournaments/{self.id}", **stage | change)

    def seen(self, who):
        return self.ask(who, "GET", "bouts")

    def game(self, who):
        return oddice.load_game(self.seen(who)["bout"]["save"])

    def come(self, who):
        return self.ask(who, "POST", "bouts", id=self.id, round=self.standings()["round"])["bout"]

    def moving(self, who, move, **more):
        seen = self.seen(who)
        at = {"round": seen["tournament"]["round"], "revision": seen["bout"]["revision"]}
        return self.answer(who, "POST", "bouts", **{"id": self.id, "move": move} | at | more)

    def move(self, who, move, **more):
        return oddice.load_game(self.moving(who, move, **more).reply["bout"]["save"])

    def play(self, who, choose):
        game = self.game(who)
        while not game.is_over:
            game = self.move(who, "roll" if game.awaits_roll else choose(game))
        return game

    def play_odicey(self, *people):
        """Each seat that none of them holds is left to the computer."""
        by_seat = {self.seen(who)["bout"]["seat"]: who for who in people}
        game, choose = self.game(people[0]), odicey.bot("careful")
        while not game.is_over:
            if who := by_seat.get(game.seat):
                game = self.move(who, "roll" if game.awaits_roll else choose(game))
            else:
                bout = self.seen(people[0])["bout"]
                is_awaited = bout["rival"] and not bout["rival_away"]
                self.wait(formats.PATIENCE) if is_awaited else self.tick()
                game = self.game(people[0])
        return by_seat.get(game.seat)

    def begin(self, who):
        """Plays a whole turn of Odicey."""
        game, choose = self.game(who), odicey.bot("careful")
        while not game.is_over and game.seat == self.seen(who)["bout"]["seat"]:
            game = self.move(who, "roll" if game.awaits_roll else choose(game))

    def standings(self):
        return self.ask(TEACHER, "GET", "tournaments")["standings"]

    def reviewed(self):
        serving.wait_until(lambda: not self.standings()["reviewing"])
        return self.standings()

    def rows(self, figure):
        names = {key: name for name, key in self.ids.items()}
        return {names[row["student"]]: row[figure] for row in self.standings()["rows"]}

    def pairs(self):
        names = {key: name for name, key in self.ids.items()} | {None: None}
        return [tuple(names[key] for key in game["players"]) for game in self.standings()["games"]]

    def restart(self):
        self.store.close()
        self.count = None
        self.store = store.Store(self.url, lambda: self.now)


def worst(game):
    return inverted.advise(game.card, game.dice, game.rerolls)[-1].move
