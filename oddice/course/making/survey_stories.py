"""The stories for Venn diagrams and two-way tables."""

from oddice.base.messages import tr, trc
from oddice.course.making.surveys import Group, Survey

YES_OR_NO = (
    Survey(
        tr("A survey asked people whether they have a cat and whether they have a dog."),
        [
            Group(
                trc("a group", "Cat"),
                trc("a person who", "has a cat"),
                trc("people who", "have a cat"),
            ),
            Group(
                trc("a group", "No cat"),
                trc("a person who", "does not have a cat"),
                trc("people who", "do not have a cat"),
            ),
        ],
        [
            Group(
                trc("a group", "Dog"),
                trc("a person who", "has a dog"),
                trc("people who", "have a dog"),
            ),
            Group(
                trc("a group", "No dog"),
                trc("a person who", "does not have a dog"),
                trc("people who", "do not have a dog"),
            ),
        ],
        trc("people who", "have both"),
        trc("people who", "have neither"),
    ),
    Survey(
        tr(
            "The people at a conference were asked whether they speak German and whether they"
            " speak Italian."
        ),
        [
            Group(
                trc("a group", "German"),
                trc("a person who", "speaks German"),
                trc("people who", "speak German"),
            ),
            Group(
                trc("a group", "No German"),
                trc("a person who", "does not speak German"),
                trc("people who", "do not speak German"),
            ),
        ],
        [
            Group(
                trc("a group", "Italian"),
                trc("a person who", "speaks Italian"),
                trc("people who", "speak Italian"),
            ),
            Group(
                trc("a group", "No Italian"),
                trc("a person who", "does not speak Italian"),
                trc("people who", "do not speak Italian"),
            ),
        ],
        trc("people who", "speak both languages"),
        trc("people who", "speak neither language"),
    ),
    Survey(
        tr(
            "A sports club asked its members whether they play tennis and whether they play hockey."
        ),
        [
            Group(
                trc("a group", "Tennis"),
                trc("a person who", "plays tennis"),
                trc("people who", "play tennis"),
            ),
            Group(
                trc("a group", "No tennis"),
                trc("a person who", "does not play tennis"),
                trc("people who", "do not play tennis"),
            ),
        ],
        [
            Group(
                trc("a group", "Hockey"),
                trc("a person who", "plays hockey"),
                trc("people who", "play hockey"),
            ),
            Group(
                trc("a group", "No hockey"),
                trc("a person who", "does not play hockey"),
                trc("people who", "do not play hockey"),
            ),
        ],
        trc("people who", "play both sports"),
        trc("people who", "play neither sport"),
    ),
    Survey(
        tr(
            "A café asked its customers whether they take milk and whether they take sugar in"
            " their coffee."
        ),
        [
            Group(
                trc("a group", "Milk"),
                trc("a person who", "takes milk"),
                trc("people who", "take milk"),
            ),
            Group(
                trc("a group", "No milk"),
                trc("a person who", "does not take milk"),
                trc("people who", "do not take milk"),
            ),
        ],
        [
            Group(
                trc("a group", "Sugar"),
                trc("a person who", "takes sugar"),
                trc("people who", "take sugar"),
            ),
            Group(
                trc("a group", "No sugar"),
                trc("a person who", "does not take sugar"),
                trc("people who", "do not take sugar"),
            ),
        ],
        trc("people who", "take both"),
        trc("people who", "take neither"),
    ),
    Survey(
        tr(
            "In Inverted Dice, scoring all of the boxes 1 to 5 earns the low bonus, and all of 16"
            " to 20 the high bonus. Some people played one game each."
        ),
        [
            Group(
                trc("a group", "Low bonus"),
                trc("a person who", "earned the low bonus"),
                trc("people who", "earned the low bonus"),
            ),
            Group(
                trc("a group", "No low bonus"),
                trc("a person who", "missed the low bonus"),
                trc("people who", "missed the low bonus"),
            ),
        ],
        [
            Group(
                trc("a group", "High bonus"),
                trc("a person who", "earned the high bonus"),
                trc("people who", "earned the high bonus"),
            ),
            Group(
                trc("a group", "No high bonus"),
                trc("a person who", "missed the high bonus"),
                trc("people who", "missed the high bonus"),
            ),
        ],
        trc("people who", "earned both bonuses"),
        trc("people who", "earned neither bonus"),
    ),
)
"""Each has two events, which suit a Venn diagram too."""

TWO_BY_THREE = (
    Survey(
        tr(
            "The visitors to a museum gave their age, and the one way in which they had travelled"
            " there."
        ),
        [
            Group(
                trc("a group", "Under 18"),
                trc("a person who", "is under 18"),
                trc("people who", "are under 18"),
            ),
            Group(
                trc("a group", "18 or over"),
                trc("a person who", "is at least 18"),
                trc("people who", "are at least 18"),
            ),
        ],
        [
            Group(
                trc("a group", "Bus"),
                trc("a person who", "came by bus"),
                trc("people who", "came by bus"),
            ),
            Group(
                trc("a group", "Train"),
                trc("a person who", "came by train"),
                trc("people who", "came by train"),
            ),
            Group(
                trc("a group", "Car"),
                trc("a person who", "came by car"),
                trc("people who", "came by car"),
            ),
        ],
    ),
    Survey(
        tr("At a holiday camp, each person booked one activity, on either Saturday or Sunday."),
        [
            Group(
                trc("a group", "Saturday"),
                trc("a person who", "booked for Saturday"),
                trc("people who", "booked for Saturday"),
            ),
            Group(
                trc("a group", "Sunday"),
                trc("a person who", "booked for Sunday"),
                trc("people who", "booked for Sunday"),
            ),
        ],
        [
            Group(
                trc("a group", "Sailing"),
                trc("a person who", "chose sailing"),
                trc("people who", "chose sailing"),
            ),
            Group(
                trc("a group", "Climbing"),
                trc("a person who", "chose climbing"),
                trc("people who", "chose climbing"),
            ),
            Group(
                trc("a group", "Surfing"),
                trc("a person who", "chose surfing"),
                trc("people who", "chose surfing"),
            ),
        ],
    ),
    Survey(
        tr("At a school lunch, each person had one main dish, and either fruit or yoghurt."),
        [
            Group(
                trc("a group", "Fruit"),
                trc("a person who", "had fruit"),
                trc("people who", "had fruit"),
            ),
            Group(
                trc("a group", "Yoghurt"),
                trc("a person who", "had yoghurt"),
                trc("people who", "had yoghurt"),
            ),
        ],
        [
            Group(
                trc("a group", "Pasta"),
                trc("a person who", "had pasta"),
                trc("people who", "had pasta"),
            ),
            Group(
                trc("a group", "Fish"),
                trc("a person who", "had fish"),
                trc("people who", "had fish"),
            ),
            Group(
                trc("a group", "Soup"),
                trc("a person who", "had soup"),
                trc("people who", "had soup"),
            ),
        ],
    ),
)
