"""Random rules and results."""

from tests.league.model.formulas import COLUMNS, POINTS_FORMULAS
from tests.league.model.records import Finish, Rules

TIEBREAKS = ["score-for", "score-difference", "wins", "head-to-head", "buchholz", "buchholz-cut1", "sonneborn-berger"]


def rules(dice):
    format = dice.choice(["open", "swiss", "heats", "round-robin", "round-robin"])
    grouping = dice.choice(["", "divisions", "divisions", "squads", "apart"])
    team_size = dice.choice([1, 1, 2])
    fewest, most = dice.choice([(2, 2), (2, 3), (3, 4)])
    is_design = format == "round-robin" and most > 2
    return Rules(
        format=format,
        planned_rounds=dice.randint(2, 4) if format == "heats" else dice.choice([None, None, None, 4]),
        games_each=dice.choice([None, 2, 3]) if is_design else None,
        draw=dice.choice(["listed", "rating"]),  # A random draw couldn't be replayed.
        smallest_table=fewest * team_size,
        largest_table=most * team_size,
        team_size=team_size,
        grouping=grouping,
        tier_growth=dice.choice([1, 2]),
        promoted=dice.choice([0, 1, 1, 2]),
        relegated=dice.choice([0, 1, 1, 2]),
        **scoring(dice),
        **ranking(dice),
    )


def scoring(dice):
    win, draw, loss = dice.choice([(3, 1, 0), (1, 0.5, 0), (3, 2, 1)])
    return {
        "win_points": win,
        "draw_points": draw,
        "loss_points": loss,
        "place_points": dice.choice([[], [], [], [[5, 3, 2, 1], [5, 3, 1]], [[4, 2, 1]], [[2, 0], [6, 3, 1, 0]]]),
        "points_formula": dice.choice(list(POINTS_FORMULAS)) if dice.random() < 0.35 else "",
        "bye_points": dice.choice([None, None, 1, 2]),
        "requested_bye_points": dice.choice([0, 1]),
        "missed_round_points": dice.choice([0, 0, 0.5]),
        "best_of": dice.choice([None, None, None, 1, 2]),
    }


def ranking(dice):
    return {
        "columns": dice.sample(COLUMNS, dice.choice([0, 1, 3, 5])),
        "tiebreaks": dice.sample(TIEBREAKS, dice.choice([0, 1, 3, 7])),
        "minimum_games": dice.choice([0, 0, 0, 1, 2]),
    }


def finishes(dice, players, partners):
    by_place = dice.random() < 0.3
    found = []
    for player in players:
        finish, score, luck = Finish(player, partners.get(player)), dice.choice([-1, 0, 2, 3.5, 7]), dice.random()
        if luck < 0.08:
            finish.no_show = True
        elif luck < 0.12:
            finish.resigned = True
        elif by_place:
            finish.score, finish.place = dice.choice([None, score]), dice.randint(1, len(players))
        else:
            finish.score = score
        found.append(finish)
    return found


def score_order(dice):
    return dice.choice([None, None, True, False])


def weight(dice):
    return dice.choice([0, 0.5, 1, 2, 2])
