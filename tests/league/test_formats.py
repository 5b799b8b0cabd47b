"""Eight published formats, each run from its preset through the commands, from enrolment to final classification.

The expected tables are worked out here from the formats' own rules, with none of the product's code.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.league.command_line import league

pytestmark = pytest.mark.django_db


# A game is a dict of scores by name.


def place(game, name):
    return 1 + sum(score > game[name] for score in game.values())


def won(game, name):
    return place(game, name) == 1 and list(game.values()).count(game[name]) == 1


def by_place(ladder, game, name):
    """Those who tie share the points of the places that they cover."""
    first, level = place(game, name) - 1, list(game.values()).count(game[name])
    return Fraction(sum(ladder[first : first + level]), level)


def match_points(game, name):
    return 3 if won(game, name) else int(place(game, name) == 1)


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def own(games, name):
    return [game for game in games if name in game]


def times_placed(games, name, wanted):
    return sum(place(game, name) == wanted for game in own(games, name))


def ranks(figures):
    return {name: 1 + sum(other > mine for other in figures.values()) for name, mine in figures.items()}


def check_table(rows, figures, key="player"):
    """`figures` are each entrant's columns, with more being better. A column of which less is better is negative."""
    assert {row[key]: row["rank"] for row in rows} == ranks(figures)
    assert [row["rank"] for row in rows] == sorted(row["rank"] for row in rows)
    for row in rows:
        assert list(row["columns"].values()) == pytest.approx([abs(float(value)) for value in figures[row[key]]])


def has_a_tie(games):
    return any(len(set(game.values())) < len(game) for game in games)


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def seats(tables, name):
    return sorted(table.index(name) for table in tables if name in table)


# Running a season.


def people(count, prefix="P"):
    return [f"{prefix}{number:02}" for number in range(1, count + 1)]


def start(preset, names=(), *flags):
    league("new-season S --preset", preset, *flags)
    if names:
        league("enrol S", *names)


def schedule():
    return [table for held in league("pair S --all --publish --json")["rounds"] for table in held["tables"]]


def record(game, *flags):
    league("record --season S --json", *flags, *(f"{name}={score}" for name, score in game.items()))
    return game


def play(tables, dice, scores):
    return [record({name: dice.choice(scores) for name in table}) for table in tables]


def standings():
    return league("standings S --json")


def sides(paired):
    """Each table's entrants, with a team as Ada/Bo."""
    team_of = {name: "/".join(team) for team in paired["teams"] for name in team}
    return [list(dict.fromkeys(team_of.get(name, name) for name in table)) for table in paired["tables"]]


def classification():
    return [(row["rank"], row["player"]) for row in standings()["classification"]]


def check_ends_by_the_table(figures):
    assert classification() == []
    league("close S")
    assert sorted(classification()) == sorted((rank, name) for name, rank in ranks(figures).items())


def check_ends_by_a_playoff(figures, cut, tables_by_round):
    """The worst seed wins at every table, so the classification differs from the table as far as it can."""
    order = sorted(figures, key=ranks(figures).get)
    level = [name for name in order[:cut] if figures[name] == figures[order[cut]]]
    decision = [word for name in level for word in ("--prefer", name)]
    seeds = league("playoff S --json --reason Lots", *decision)["playoff"]["seeds"]
    assert [figures[name] for name in seeds] == [figures[name] for name in order[:cut]]

    left, knocked_out = set(seeds), []
    for count in tables_by_round:
        tables = sides(league("pair S --publish --json"))
        assert len(tables) == count and {name for table in tables for name in table} == left
        games = [record({name: seeds.index(name) for name in table}) for table in tables]
        winners = {max(game, key=game.get) for game in games}
        knocked_out.insert(0, left - winners)
        left = winners
    league("close S")

    final = classification()
    assert final[: len(games[0])] == sorted((place(games[0], name), name) for name in games[0])
    assert final[0] == (1, seeds[-1])
    listed = iter(final[1:])
    assert [{next(listed)[1] for _ in losers} for losers in knocked_out] == knocked_out
    rest = ranks({name: figures[name] for name in order if name not in seeds})
    assert sorted(listed) == sorted((cut + rank, name) for name, rank in rest.items())
    assert {row["player"]: row["rank"] for row in standings()["standings"]} == ranks(figures)


# The formats.


def table_share(game, name):
    total = sum(game.values())
    return 100 * Fraction(game[name]) / (total + mean(game.values()) if len(game) == 3 else total)


def test_catan_ranks_by_wins_victory_points_and_table_share_and_then_plays_off_sixteen():
    names = people(22)
    start("catan", names)
    league("enrol S P01 P02 P03 --group Family")
    tables = schedule()
    assert Counter(map(len, tables)) == {4: 12, 3: 6}
    assert max(meetings(tables).values()) == 1
    assert not meetings(tables).keys() & set(combinations(names[:3], 2))
    assert all(len(set(seats(tables, name))) == 3 for name in names)

    games = play(tables, Random(1), range(6, 11))
    assert has_a_tie(games)
    figures = {
        name: (
            sum(won(game, name) for game in own(games, name)),
            sum(game[name] for game in own(games, name)),
            sum(table_share(game, name) for game in own(games, name)),
            times_placed(games, name, 2),
            times_placed(games, name, 3),
        )
        for name in names
    }
    check_table(standings()["standings"], figures)
    check_ends_by_a_playoff(figures, 16, [4, 1])


def test_divisions_of_seven_play_a_whole_design_and_one_goes_up_and_two_down():
    divisions = {group: people(7, group) for group in "ABC"}
    start("divisions")
    for group, names in divisions.items():
        league("enrol S --group", group, *names)
    tables = schedule()
    assert meetings(tables) == {pair: 2 for names in divisions.values() for pair in combinations(names, 2)}
    assert all(seats(tables, name) == [0, 1, 2, 3] for names in divisions.values() for name in names)

    games = play(tables, Random(2), range(40, 48))
    assert has_a_tie(games)
    order = {}
    for group, names in divisions.items():
        figures = {
            name: (
                sum(by_place([10, 6, 3, 1], game, name) for game in own(games, name)),
                sum(won(game, name) for game in own(games, name)),
                times_placed(games, name, 2),
                times_placed(games, name, 3),
                mean(Fraction(game[name], max(game.values())) for game in own(games, name)),
            )
            for name in names
        }
        check_table([row for row in standings()["standings"] if row["group"] == group], figures)
        order[group] = sorted(names, key=figures.get, reverse=True)

    league("close S")
    final = [name for _, name in classification()]
    assert final[:7] == order["A"]
    assert [set(final[at : at + 2]) for at in range(7, 21, 2)] == list(
        map(set, zip(order["B"], order["C"], strict=True))
    )

    league("next-season S Next")
    now = {row["player"]: row["group"] for row in league("standings Next --json")["standings"]}
    assert {name for name in now if now[name] == "A"} == {*order["A"][:5], order["B"][0], order["C"][0]}
    assert sorted(now[name] for name in order["A"][5:]) == ["B", "C"]
    assert all(now[name] == group for group in "BC" for name in order[group][1:])


def test_squad_mates_never_meet_take_every_seat_and_are_totalled():
    squads = {squad: people(4, squad) for squad in "ABCDE"}
    start("squads")
    for squad, names in squads.items():
        league("enrol S --group", squad, *names)
    tables = schedule()
    assert all(len({name[0] for name in table}) == 4 for table in tables)
    assert all(seats(tables, name) == [0, 1, 2, 3] for names in squads.values() for name in names)

    games = play(tables, Random(3), range(8))
    assert has_a_tie(games)

    def totals(names):
        played = [(game, name) for name in names for game in own(games, name)]
        return (
            sum(by_place([5, 3, 2, 1], *one) for one in played),
            -mean(place(*one) for one in played),
            sum(place(*one) == 2 for one in played),
            sum(place(*one) == 3 for one in played),
        )

    shown = standings()
    check_table(shown["groups"], {squad: totals(names) for squad, names in squads.items()}, key="group")
    assert all(row["points"] == pytest.approx(float(totals(squads[row["group"]])[0])) for row in shown["groups"])
    figures = {name: totals([name]) for names in squads.values() for name in names}
    check_table(shown["standings"], figures)
    check_ends_by_the_table(figures)


def test_a_club_ladder_ranks_by_opponents_beaten_over_opponents_faced_in_any_game():
    names, dice = people(9), Random(4)
    start("club-ladder", names)
    games = [
        record({name: dice.randrange(6) for name in dice.sample(names, size)}, "--game", f"Game for {size}")
        for size in [2, 3, 4, 5, 6] * 3
    ]
    assert has_a_tie(games)

    def beaten_over_faced(name):
        beaten = sum(score < game[name] for game in own(games, name) for score in game.values())
        return Fraction(beaten, sum(len(game) - 1 for game in own(games, name)))

    figures = {name: (beaten_over_faced(name),) for name in names}
    check_table(standings()["standings"], figures)
    check_ends_by_the_table(figures)


def test_convention_heats_take_whoever_comes_and_rank_by_wins_and_then_places():
    names, dice, games = people(21), Random(5), []
    start("convention-heats", names[:19])
    for absent, newcomers in ([], []), (names[:6], names[19:]), (names[6:9], []):
        if newcomers:
            league("enrol S", *newcomers)
        paired = league("pair S --publish --json", *(word for name in absent for word in ("--absent", name)))
        assert paired["byes"] == [] and not set(absent) & {name for table in paired["tables"] for name in table}
        games += play(paired["tables"], dice, range(9))
    assert has_a_tie(games) and {len(game) for game in games} == {3, 4}
    figures = {
        name: (
            sum(won(game, name) for game in own(games, name)),
            sum(by_place([1000, 100, 10, 1], game, name) for game in own(games, name)),
        )
        for name in names
    }
    check_table(standings()["standings"], figures)
    check_ends_by_a_playoff(figures, 16, [4, 1])


def sum_of_squares(game, name):
    if max(game.values()) >= 18:
        return 100 * (game[name] >= 18)
    return Fraction(100 * game[name] ** 2, sum(centres**2 for centres in game.values()))


def test_diplomacy_shares_a_hundred_points_by_squared_centres_unless_someone_has_eighteen():
    names = people(14)
    start("diplomacy", names)
    first, *others = schedule()
    assert [len(table) for table in (first, *others)] == [7] * 6
    games = [record(dict(zip(first, [18, 9, 4, 3, 0, 0, 0], strict=True))), *play(others, Random(6), range(9))]
    figures = {name: (sum(sum_of_squares(game, name) for game in own(games, name)),) for name in names}
    check_table(standings()["standings"], figures)
    check_ends_by_the_table(figures)


@pytest.mark.parametrize(
    ("count", "flags", "playoff"), [(11, [], [4, 2, 1]), (14, ["--table-size", "3-4"], [2, 1])], ids=["pairs", "pods"]
)
def test_a_card_swiss_breaks_ties_by_the_opponents_match_win_rate(count, flags, playoff):
    names, dice, games, byes = people(count), Random(7), [], Counter()
    start("card-swiss", names, *flags)
    for _ in range(4):
        paired = league("pair S --publish --json")
        byes.update(paired["byes"])
        games += play(paired["tables"], dice, range(3))
    assert has_a_tie(games) and byes.total() == 4 * (count % 2)

    points = {name: 3 * byes[name] + sum(match_points(game, name) for game in own(games, name)) for name in names}
    rate = {name: max(Fraction(1, 3), Fraction(points[name], 3 * 4)) for name in names}
    figures = {
        name: (points[name], mean(rate[other] for game in own(games, name) for other in game if other != name))
        for name in names
    }
    check_table(standings()["standings"], figures)
    check_ends_by_a_playoff(figures, 8, playoff)


def test_lasting_teams_stay_together_and_have_one_row_each():
    teams = [f"{one}/{other}" for one, other in zip(people(6, "N"), people(6, "S"), strict=True)]
    start("lasting-teams", teams)
    tables = [table for held in league("pair S --all --publish --json")["rounds"] for table in sides(held)]
    assert meetings(tables) == dict.fromkeys(combinations(teams, 2), 1)

    games = play(tables, Random(8), range(4))
    assert has_a_tie(games)
    points = {team: sum(match_points(game, team) for game in own(games, team)) for team in teams}
    assert len(set(points.values())) < len(teams)

    def tiebreaks(team):
        rivals = [(game, other) for game in own(games, team) for other in game if other != team]
        return (
            sum(by_place([1, 0], game, team) for game, other in rivals if points[other] == points[team]),
            sum(game[team] - game[other] for game, other in rivals),
            sum(game[team] for game, _ in rivals),
        )

    figures = {team: (points[team], *tiebreaks(team)) for team in teams}
    assert {row["player"]: (row["rank"], row["points"]) for row in standings()["standings"]} == {
        team: (rank, points[team]) for team, rank in ranks(figures).items()
    }
    check_ends_by_a_playoff(figures, 4, [2, 1])


# Seating, and worked values.


def test_seven_players_at_tables_of_four_meet_each_opponent_twice_and_take_each_seat_once():
    names = people(7)
    league("new-season S --format round-robin --table-size 4 --games-each 4")
    league("enrol S", *names)
    rounds = league("pair S --all --publish --json")["rounds"]
    tables = [table for held in rounds for table in held["tables"]]
    assert meetings(tables) == dict.fromkeys(combinations(names, 2), 2)
    assert all(seats(tables, name) == [0, 1, 2, 3] for name in names)
    assert all((len(held["waiting"]), held["byes"]) == (3, []) for held in rounds)
    assert {(row["points"], row["byes"]) for row in standings()["standings"]} == {(0, 0)}


@pytest.mark.parametrize("at_once", [True, False], ids=["at once", "round by round"])
def test_in_three_heats_of_twenty_four_nobody_repeats_an_opponent_or_a_seat(at_once):
    names = people(24)
    start("catan", names)
    tables = schedule() if at_once else [t for _ in range(3) for t in league("pair S --publish --json")["tables"]]
    assert len(tables) == 18 and max(meetings(tables).values()) == 1
    assert all(len(set(seats(tables, name))) == 3 for name in names)


def columns_of(name):
    return next(row["columns"] for row in standings()["standings"] if row["player"] == name)


def test_table_share_gives_the_worked_values():
    start("catan", "ABCDEFG", "--format", "open")
    for scores in [10, 9, 7, 6], [8, 10, 7, 5], [10, 9, 9, 8]:
        record(dict(zip("ABCD", scores, strict=True)))
    record({"E": 10, "F": 9, "G": 5})
    assert round(columns_of("A")["Table share"], 2) == 85.69
    assert columns_of("E")["Table share"] == 100 * 10 / 32


def test_sum_of_squares_gives_the_worked_value():
    start("diplomacy", "ABCDEFG", "--format", "open")
    record(dict(zip("ABCDEFG", [5, 4, 5, 5, 4, 5, 4], strict=True)))
    assert columns_of("A") == {"Points": 2500 / 148}
