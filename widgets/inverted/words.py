"""What the game says: what to do, what was done, and who won."""

from oddice.base.messages import joined, sentences, tr, trn
from oddice.base.words import listed
from oddice.games.game import Move
from oddice.inverted.card import group_name
from oddice.inverted.game import Game
from oddice.inverted.turns import Ending, last_ending


def stage(game: Game) -> str:
    where = tr("Round {round} of {rounds}", round=game.round, rounds=game.rounds)
    where = tr("Game over") if game.is_over else where
    return where if game.rules.is_published else joined(" · ", [game.rules.name, where])


def instruction(game: Game) -> str:
    """For a person who is to move, and can see the result."""
    who, result = game.player, game.result
    if result is None:
        return trn("{name}, roll {n} die.", "{name}, roll {n} dice.", game.dice_to_roll, name=who)
    if result in game.card.open:
        if game.rerolls:
            return tr("{name}, score {box}, or tap dice to reroll.", name=who, box=result)
        return tr("{name}, score {box}.", name=who, box=result)
    if result not in game.rules.boxes:
        if game.rerolls:
            return tr(
                "{name}, there is no box {box}. Tap the dice to reroll.", name=who, box=result
            )
        return tr("{name}, there is no box {box}. Tap a box to cross it out.", name=who, box=result)
    if game.rerolls:
        return tr("{name}, box {box} is gone. Tap the dice to reroll.", name=who, box=result)
    return tr("{name}, box {box} is gone. Tap a box to cross it out.", name=who, box=result)


def outcome(game: Game) -> str:
    winners = listed(game.winners)
    best = game.cards[game.players.index(game.winners[0])]
    total = tr("{total}: {title}", total=best.total, title=best.title) if best.title else best.total
    if len(game.players) == 1:
        return tr("{name} finishes with {total}!", name=winners, total=total)
    if len(game.winners) == 1:
        return tr("{name} wins with {total}!", name=winners, total=total)
    return tr("{names} share the win with {total}!", names=winners, total=total)


def totals(game: Game) -> str:
    """The highest first."""
    return tr("Totals: {totals}", totals=listed(sorted(game.totals, reverse=True)))


def turn_ended(ending: Ending) -> str:
    if ending.is_scored:
        return tr("{name} scored {box}.", name=ending.player, box=ending.box)
    return tr("{name} crossed out {box}.", name=ending.player, box=ending.box)


def bonus_won(game: Game, ending: Ending) -> str:
    """Empty unless this turn won a bonus."""
    if not ending.bonus_group:
        return ""
    return tr(
        "All of {group}: {bonus} more for {name}!",
        group=group_name(ending.bonus_group),
        bonus=game.rules.bonus,
        name=ending.player,
    )


def turn_in_full(game: Game, ending: Ending) -> str:
    return sentences(turn_ended(ending), bonus_won(game, ending))


def dice_shown(faces: list[int | None]) -> str:
    shown = [face for face in faces if face]
    if not shown:
        return tr("No die has been rolled.")
    return tr("The dice show {faces}.", faces=listed(shown))


def move_made(before: Game, move: Move) -> str:
    """A roll's words leave out its result, which a player may have asked to work out."""
    who, faces = before.player, " ".join(move.words)
    if move.verb == "roll":
        if before.dice:
            kept = " ".join(map(str, before.dice))
            return tr("{name} rolled {faces}, beside {kept}.", name=who, faces=faces, kept=kept)
        return tr("{name} rolled {faces}.", name=who, faces=faces)
    if move.verb == "keep":
        if not faces:
            return tr("{name} kept no dice.", name=who)
        return tr("{name} kept {faces}.", name=who, faces=faces)
    ending = last_ending(before.play(move))
    assert ending
    return turn_in_full(before, ending)
