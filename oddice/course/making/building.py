"""A question that many rolls answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.questions import Question, Verdict
from oddice.inverted.scoring import explain

_FIVE_DICE = re.compile(r"[\s\[]*(?:[1-6][\s,;.+\]-]*){5}")


@dataclass(frozen=True)
class BuildARoll(Question):
    """Any five dice are right that have the result of the `example`.

    `wrong` gives the reply to a typical mistake, which any roll with the same result gets too.
    """

    example: tuple[int, ...]
    wrong: Mapping[tuple[int, ...], str] = field(default_factory=dict, kw_only=True)

    @property
    def label(self) -> str:
        return tr("Your five dice")

    @property
    def key(self) -> str:
        return _spelled(self.example)

    @property
    def mistakes(self) -> dict[str, str]:
        return {_spelled(dice): reply for dice, reply in self.wrong.items()}

    def mark(self, text: str) -> Verdict:
        if not _FIVE_DICE.fullmatch(text):
            raise InvalidInput(tr("Type five numbers, each from 1 to 6."))
        result = explain(map(int, re.findall(r"\d", text))).result
        if result == explain(self.example).result:
            return Verdict(True)
        replies = {explain(dice).result: reply for dice, reply in self.wrong.items()}
        other = tr("The faces missing from your dice add up to {sum}.", sum=result)
        return Verdict(False, replies.get(result, other))


def _spelled(dice: tuple[int, ...]) -> str:
    return " ".join(map(str, dice))
