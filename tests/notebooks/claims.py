"""What the notebooks' prose says, each with a check to run in that notebook's namespace."""

from tests.helpers.references import VARIANTS

# Solving the whole card under other rules would take too long here.
(_FOUR_ROLLS,) = (
    case["points"] for case in VARIANTS["house_rules"] if case["rolls"] == 4 and not case["scored"]
)


def _row(rolls, worth, ways, product):
    """A row of the two-box game's table, by the solver and by the reader's own multiplication."""
    rows = f"moves.query({rolls!r})"
    return (
        f"set({rows}['value'].round(3)) == {{{worth}}}"
        f" and isclose({rows}['chance'].sum(), {ways} / 7776)"
        f" and round({worth} * {ways} / 7776, 3) == {product}"
    )


def _group(index, least, most, percent):
    """What crosses in this bonus group cost, and the chance of its hardest box."""
    boxes = f"inverted.PUBLISHED.groups[{index}]"
    return (
        f"[round(end(loss[box] for box in {boxes})) for end in (min, max)] == [{least}, {most}]"
        f" and round(100 * min(inverted.chance_to_hit({{box}}) for box in {boxes})) == {percent}"
    )


CLAIMS = {
    "1-what-is-missing": {
        "from 1 up to 6": "(rolls.min(), rolls.max()) == (1, 6)",
        "take that away from 21": "sum(missing([])) == 21",
        "every set of faces that five dice can show": "len(sets) == 2**6 - 2",
    },
    "2-fair-twenty-sided-die": {
        "a result from 1 to 20": "set(every_result(5)) == set(range(1, 21))",
        "from 200,000 rolls": "0.005 > 6 * (exact[9] * (1 - exact[9]) / 200_000) ** 0.5",
    },
    "3-rare-results": {
        "Compare 7 with 12": "(five['result'] == 7).sum() != (five['result'] == 12).sum()",
        "the two ends of the chart, 10 and 20": "(grid.min(), grid.max()) == (10, 20)",
        "Two dice can’t make 9": "9 not in grid",
        "Each new die makes 6 times as many rolls": "len(five) == 6 * len(sample_space(4))",
        "Five dice have 7,776 rolls": "len(five) == 7776",
    },
    "4-win-on-this-roll": {
        "Red needs a 4": "set(first[A]) == set(second[B]) == {4}",
        "36 equally likely rolls": "first.size == 36",
    },
    "5-keep-or-reroll": {"36 equally likely pairs": "len(pairs) == 36"},
    "6-which-box": {
        "keeping box 9": "set(scores(9)) == {0, 9}",
        "the heights for 5 and 13": "list(both) == ['Keep 5', 'Keep 13']",
        "each of the 7,776 rolls": "len(every_result) == 7776",
        "Ben leads by 3": "game.totals == (0, 3)",
        "which is best for points, and which for winning": (
            "(best_moves('points')[0].move, best_moves('winning')[0].move)"
            " == ('cross 5', 'cross 13')"
        ),
    },
    "7-are-these-dice-fair": {
        "Call a six 1 and any other face 0": "(six[1], six[0]) == (Fraction(1, 6), Fraction(5, 6))",
        "the smallest count whose p-value is under 5%": (
            "exact.at_least(100) > 0.05 > exact.at_least(120)"
        ),
        "120 rolls of five dice, or 600 faces": "max(exact) == 120 * 5",
        "accuse the dice when the p-value is under 5%": (
            "exact.at_least(exact.quantile(0.95) + 1) < 0.05 < exact.at_least(exact.quantile(0.95))"
        ),
        "threw 20,000 times": "sum(WOLF.values()) == 20_000",
    },
    "8-luck-or-skill": {
        "the last eight rounds": "len(card.open) == 8",
        "each bonus is worth 50 points": "inverted.Card(range(1, 6)).total == 15 + 50",
        "252 ways": "len(list(combinations(range(10), 5))) == 252",
        "A 95% confidence interval reaches about two": "round(NormalDist().inv_cdf(0.975)) == 2",
    },
    "10-how-many": {"late 1 day in 4": "abs((spins <= 2).mean() - 1 / 4) < 0.01"},
    "1-tour": {
        "a number from 1 to 20": "set(inverted.distribution()) == set(range(1, 21))",
        "each only once, from 21": "inverted.score([2, 3, 5, 5, 6]) == 21 - (2 + 3 + 5 + 6)",
        "for 1 to 5 players": "list(inverted.Game.player_counts) == [1, 2, 3, 4, 5]",
        "boxes 1 to 20": "set(inverted.Card().open) == set(range(1, 21))",
        "each of 20 rounds": "inverted.Game().rounds == 20",
        "the groups 1–5, 6–15 and 16–20": (
            "[inverted.Card(range(a, b + 1)).total - sum(range(a, b + 1))"
            " for a, b in [(1, 5), (6, 15), (16, 20)]] == [50] * 3"
        ),
        "a 5 × 5 board": "len(odicey.Game().position.sea.empty_cells) == 25",
        "Each side has 12 dice": "odicey.Game().position.port('red') == 12",
        "Blue needs a 5 for the top row": (
            "position.sea.put('e1', odicey.Die('blue', 5)).winning_lines()"
        ),
        "All six faces add up to 21": "inverted.score([6]) + 6 == 21",
        "adds 50": "inverted.Card(range(6, 16)).total == sum(range(6, 16)) + 50",
        "290 or more": "(card := inverted.Card(range(1, 20), [20])).total == 290 and card.title",
        "the maximum, 360": "inverted.Card(range(1, 21)).total == 360",
        "9, with 930 of the 7,776 rolls, which cancels to 155/1296": (
            "(exact.mode, exact.ways[9], exact.outcomes, str(exact[9]))"
            " == (9, 930, 7776, '155/1296')"
        ),
        "The means are the same": "(2 * d6).mean == (2 @ d6).mean",
        "It is 3/5": "(2 @ d6).given(lambda t: t > 7).chance_of([8, 10, 12]) == Fraction(3, 5)",
        "win about 37% of the time, and tie exactly 5%": (
            "(round(100 * exact.beats(d20)), 100 * exact.ties(d20)) == (37, 5)"
        ),
        "200 inverted results fail": "d20.fit(Counter(exact.sample(200, 1).tolist())).p < 1e-6",
        "at least one 5 in 11 of their 36 rolls": (
            "position.win_chance(('port', 'port')) == Fraction(11, 36)"
        ),
    },
    "2-what-if": {
        "be 1 if face $f$ is missing from $n$ dice with $s$ sides, and 0 otherwise": (
            "mean(5, 6) == inverted.distribution().mean"
        ),
        "it collapses to 0": "inverted.distribution(20).mode == 0",
        "with boxes 6 to 15": "set(inverted.QUICK.boxes) == set(range(6, 16))",
        "a fourth roll raises best play from 226.19 to 259.93": (
            f"(round(best_play(), 2), round({_FOUR_ROLLS}, 2)) == (226.19, 259.93)"
        ),
        "in 1,024 times as many ways as ten": "2**20 // 2**10 == 1024",
    },
    "inverted-dice": {"For 1 to 5 players": "list(inverted.Game.player_counts) == [1, 2, 3, 4, 5]"},
    "odicey": {"For 2 to 4 players": "list(odicey.Game.player_counts) == [2, 3, 4]"},
    "3-solve-backwards": {
        "A result is 21 less the faces shown": "inverted.score([1, 5, 5, 6, 6]) == 21 - 12",
        "only boxes 9 and 14": "tiny.open == {9, 14}",
        "7,776 rolls. Of these, $2^5 - 2 = 30$": "inverted.ways_to_show(2, 5) == 30",
        r"$3^5 - 3 \times 30 - 3 = 150$": "inverted.ways_to_show(3, 5) == 3**5 - 3 * 30 - 3 == 150",
        r"$4^5 - 4 \times 150 - 6 \times 30 - 4 = 240$": (
            "inverted.ways_to_show(4, 5) == 4**5 - 4 * 150 - 6 * 30 - 4 == 240"
        ),
        "9 | 12 | {1, 5, 6}, {2, 4, 6}, {3, 4, 5}, {1, 2, 3, 6}, {1, 2, 4, 5}": (
            "{one.shown for one in inverted.ways_to_roll(9).sets}"
            " == {(1, 5, 6), (2, 4, 6), (3, 4, 5), (1, 2, 3, 6), (1, 2, 4, 5)}"
        ),
        "14 | 7 | {1, 6}, {2, 5}, {3, 4}, {1, 2, 4}": (
            "{one.shown for one in inverted.ways_to_roll(14).sets}"
            " == {(1, 6), (2, 5), (3, 4), (1, 2, 4)}"
        ),
        "3 × 150 + 2 × 240 = 930": "inverted.distribution()[9] * 7776 == 3 * 150 + 2 * 240 == 930",
        "3 × 30 + 150 = 240": "inverted.distribution()[14] * 7776 == 3 * 30 + 150 == 240",
        "9 | 9 × 930/7776 = 1.076": "round(inverted.outlook(cards['only 9']), 3) == 1.076",
        "14 | 14 × 240/7776 = 0.432": "round(inverted.outlook(cards['only 14']), 3) == 0.432",
        "cross out 14 and leave 9 open, as 1.076 beats 0.432": (
            "set(moves['move']) == {'score', 'cross 14'}"
        ),
        "9 | Score | 9 + 0.432 = 9.432 | 930/7776 | 1.128": _row("result == 9", 9.432, 930, 1.128),
        "14 | Score | 14 + 1.076 = 15.076 | 240/7776 | 0.465": (
            _row("result == 14", 15.076, 240, 0.465)
        ),
        "Cross out 14 | 0 + 1.076 = 1.076 | 6606/7776 | 0.914": (
            _row("result not in (9, 14)", 1.076, 6606, 0.914)
        ),
        "about 2.51": "round(inverted.outlook(tiny), 2) == round(1.128 + 0.465 + 0.914, 2) == 2.51",
        "Only 9 is open, and you have rolled 1 2 5 5 6. If you keep 1 5 5 6": (
            "(last.open, best.move) == ({9}, 'keep 1 5 5 6')"
        ),
        "three faces of the last die make 9": (
            "inverted.distribution(keep=(1, 5, 5, 6))[9] == Fraction(3, 6)"
        ),
        "3/6 × 9 = 4.5": "isclose(inverted.advise(last, [1, 2, 5, 5, 6], 1)[0].value, 4.5)",
        "3/6 × 9 + 3/6 × 4.5 = 6.75": "isclose(best.value, 6.75)",
        "only 252 of them": "len(throws(5)) == 252",
        "the 226.19 of an empty card": "round(start, 2) == 226.19",
        "bonus of 50": "inverted.PUBLISHED.bonus == 50",
        "1 to 5 | 20 to 23 points | 20% of the time": _group(0, 20, 23, 20),
        "6 to 15 | 49 to 55 points | 39% of the time": _group(1, 49, 55, 39),
        "16 to 20 | 11 to 15 points | 1% of the time": _group(2, 11, 15, 1),
        "The cheapest crosses are 19 and 20": "set(sorted(loss, key=loss.get)[:2]) == {19, 20}",
        "they cost 11 points": "round(loss[19]) == round(loss[20]) == 11",
        "as 9 is already scored": "after_a_miss[0].move.verb == 'cross'",
    },
    "4-write-a-strategy": {
        "An interval that leaves out 0": "gains['hasty'][0] > 0 > gains['optimal'][1]",
        "Best play averages 226.19": "round(review.start, 2) == 226.19",
        "Bad keeps are the commonest mistake": "errors['played'].mode()[0] == 'keep'",
        "bad crosses are the dearest": "errors.groupby('played')['loss'].sum().idxmax() == 'cross'",
        "clearly beats hasty, and clearly trails optimal": (
            "gains['hasty'][0] > 10 and gains['optimal'][1] < -10"
        ),
        "a chance to win at once, but only by lifting a die from the sea": (
            "position.win_chance(('port', 'port')) == 0 == at_once['homebody'] < at_once['careful']"
        ),
    },
    "5-first-player": {
        "That is no evidence of an edge": "p_value(wins, played) > 0.1",
        "wins 55% of games has an edge worth having, and 30 games would reveal it only about 7%": (
            "(played, round(100 * power(55, 30))) == (30, 7)"
        ),
        "5 points takes 400 games": "isclose(margin(0.5, 400), 0.05)",
        "1 point takes 10,000": "isclose(margin(0.5, 10_000), 0.01)",
        "an edge of about 1 point": "round(100 * race(1 / turns)) == 51",
        "wins 51.0% of games, with an interval from 50.3% to 51.7%": (
            "[round(x, 3) for x in interval(shipped['careful'].win)] == [0.51, 0.503, 0.517]"
        ),
        "That leaves out a half": ("interval(shipped['careful']['win'])[1] > 0.5"),
        "The model’s figure lies inside it": ("0.503 < race(1 / turns) < 0.517"),
        "Neither shows an edge": (
            "all(low < 0.5 < high for _, low, high in"
            " (interval(shipped[level]['win']) for level in ('random', 'expert')))"
        ),
        "under 2 points for random players": (
            "51 < 100 * interval(shipped['random']['win'])[2] < 52"
        ),
        "under 4 for experts": ("53 < 100 * interval(shipped['expert']['win'])[2] < 54"),
        "After 1,000 games it stood at 54%, outside the band": (
            "round(100 * rate[1000]) == 54 and rate[1000] > 0.5 + reach[1000]"
        ),
    },
    "7-real-dice": {
        "Count a die as 1 or 0": "pooled(Distribution({1: 1, 0: 2})) == fair_twelve",
        "5 or 6": "fair_twelve[0] == Fraction(4, 6) ** 12",
        "a 5 or a 6": "abs(leaning(33.33).mean - fair_twelve.mean) < 0.001",
        "Counting “10 or more” as 10 loses next to nothing": "4 - fair_twelve.mean < 0.001",
        "throw 600 faces": "600 in power",
        "20,000 times": "sum(WOLF.values()) == 20_000",
        "about 3,333 times": "round(wolf['expected'][1]) == 3333",
        "Is 270.96 large?": "round(wolfs_miss, 2) == 270.96",
        "Not one of them reaches 40": "misses.max() < 40",
        "The 3 and the 4 are both rare": "set(wolf['seen'].nsmallest(2).index) == {3, 4}",
        "the higher face wins": "WOLF[6] > WOLF[1] and WOLF[5] > WOLF[2]",
        "from 8.44 to 8.26": "f'{float(fair.mean):.2f} {float(loaded.mean):.2f}' == '8.44 8.26'",
        "26,306 throws": "sum(WELDON.values()) == 26_306",
        "every count up to 4 is too rare, and every count from 5 is too common": (
            "list(gaps(fair_twelve) > 0) == [False] * 5 + [True] * 6"
        ),
        "Chi-square is 35.49": "round(fair_twelve.fit(WELDON).statistic, 2) == 35.49",
        "about once in 10,000 tries": "round(10_000 * fair_twelve.fit(WELDON).p, 1) == 1",
        "33.77%, where fair dice give 33.33%": "f'{share:.2%} {2 / 6:.2%}' == '33.77% 33.33%'",
        "At 33.77% it drops to 8.18": "round(leaning(33.77).fit(WELDON).statistic, 2) == 8.18",
        "only 5% of fair dice reach": "abs(caught(600, [1 / 6] * 6) - 0.05) < 0.01",
        "With 600 throws, more than four classes in ten would miss": "0.5 < power[600] < 0.6",
    },
    "8-one-roll-two-numbers": {
        "the two always add up to 21": "{sum(both) for both in pairs[1]} == {21}",
        "The cloud slopes down": "-0.6 < seen.corr()['total']['inverted'] < -0.5",
        "They correlate at −0.54": "round(pair.correlation, 2) == -0.54",
        "faces shown add up to 21": "sum(faces) == 21",
        "over 21 must be those repeats": "(total + result - 21 == repeats).chance == 1",
        "few rolls stay on the line": "(total + result == 21).chance == no_repeats.chance < 0.1",
        "With no 6, the dice are in effect five-sided, and the total drops": (
            "total.given(missing[6]) == 5 @ die(5)"
        ),
        "With no 1, it rises by just as much": "shift[1] == -shift[6] > 0",
        "A missing 6 lowers the total, and adds 6": "parts[6] == 6 * q * shift[6] < 0",
        "A missing 1 raises the total as much, and adds only 1": "parts[1] == -parts[6] / 6",
        "no correlation with the total at all": "joint(total, 6 - s.distinct()).covariance == 0",
        "covariances add": "sum(parts.values()) == pair.covariance",
        "so the total shifts by": "all(shift[f] == Fraction(7, 2) - f for f in faces)",
        "minus the mean total, times the chance that a given face is missing": (
            "all(pairs[n].covariance == -(n @ die(6)).mean * Fraction(5, 6) ** n for n in pairs)"
        ),
        "the covariance is −7.03": "round(float(pair.covariance), 2) == -7.03",
        "3.82 and 3.38, and there is our −0.54": (
            "f'{total.sd:.2f} {result.sd:.2f} {-7.03 / 3.82 / 3.38:.2f}' == '3.82 3.38 -0.54'"
        ),
        "It fades from −1 for one die to −0.16 for twenty": (
            "correlation.is_monotonic_increasing"
            " and (correlation[1], round(correlation[20], 2)) == (-1, -0.16)"
        ),
    },
    "9-classic-problems": {
        "Probability in ten lines": "len(In[1].splitlines()) == 10",
        "The odds are 671 to 625": "P(lambda r: 6 in r, rolls(4)) == Fraction(671, 671 + 625)",
        "each can be made from six sets of faces": (
            "[sum(sum(faces) == total for faces in sets) for total in (9, 10)] == [6, 6]"
        ),
        "by 27 rolls to 25": (
            "[216 * P(lambda roll: sum(roll) == n, rolls(3)) for n in (10, 9)] == [27, 25]"
        ),
        "24 in place of 4": "24 * double_six.chance == 4 * Fraction(1, 6)",
        "wins 49.1% of the time, and needs 25 throws": (
            "f'{float(wait.at_most(24)):.1%}' == '49.1%' and wait.at_most(25) > 0.5"
        ),
        "2/3 in both bets": (
            "double_six.times(24).mean == (two[0] == 6).times(4).mean == Fraction(2, 3)"
        ),
        "The first, as Newton told him": "pepys[1].chance > pepys[2].chance > pepys[3].chance",
        "1/2 for the first": "(family[1] == 'girl').given(family[0] == 'girl') == 0.5",
        "1/3 for the second": (
            "(family.count('boy') == 2).given(family.count('boy') >= 1) == Fraction(1, 3)"
        ),
        "We are back at a half": "two_boys.given(met_a_boy) == 0.5",
        "Two of the three": "(box == 'all gold').given(coin == 'gold') == Fraction(2, 3)",
        "About half of them have a match": "0.45 < (rooms.nunique(axis=1) < 23).mean() < 0.55",
        "has 59 digits": "len(str(365**23)) == 59",
        "first passes a half at 23 people": (
            "shared_birthday(22).chance < 0.5 < shared_birthday(23).chance"
        ),
        "99% at 57": "shared_birthday(56).chance < 0.99 < shared_birthday(57).chance",
        "23 people make 253 pairs": "23 * 22 // 2 == 253",
        "Only four things can happen": (
            "stories == [place[-1] + opens[-1] for place in host for opens in host[place]]"
        ),
        "Switching wins 2/3 of the time": (
            "switching_wins.given(door == 'opens C') == Fraction(2, 3)"
        ),
    },
}
