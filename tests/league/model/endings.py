"""How a `League` ends: its champion, its final classification, and who goes up and down."""

from math import inf


def champions(table):
    league = table.league
    if league.playoff:
        return {league.playoff_winner} - {None}
    if not league.closed or not any(table.rows[player].record.played for player in table.overall):
        return set()
    return {player for player, rank in table.overall.items() if rank == 1}


def classification(table):
    """Each entrant's final rank, or nothing while there is no champion."""
    if not champions(table):
        return {}
    order = _playoff_order(table.league) if table.league.playoff else []
    rest = {player: rank for player, rank in table.overall.items() if player not in order}
    ranks = dict.fromkeys(table.rows) | {player: rank for rank, player in enumerate(order, 1)}
    for player, rank in rest.items():
        ranks[player] = len(order) + 1 + sum(other < rank for other in rest.values())
    return ranks


def _playoff_order(league):
    def how_far(player):
        rounds = [round for round in league.playoff.rounds if player in round.players]
        place = _place_in(league, rounds[-1], player) if rounds else inf
        last_round = rounds[-1].number if rounds else 0
        return player != league.playoff_winner, -last_round, place, league.playoff.seeds.index(player)

    return sorted(league.playoff.seeds, key=how_far)


def _place_in(league, round, player):
    """Whoever went through and then withdrew comes before those who went out, and a no-show after them."""
    for table in league.deciding_tables(round):
        if player in table.players and player not in (league.through(round, table) or ()):
            result = league.result_at(table)
            return inf if not result or result.finish_of(player).no_show else result.place_of(player)
    return 0


def next_tiers(table, preferred):
    """The tier of each entrant who stays on in a division. Those who are level go in the order of `preferred`."""
    league, rules = table.league, table.rules
    tiers = sorted({division.tier for division in league.divisions if division})
    found = {}
    for division, players in league.divisions.items():
        if not division:
            continue
        staying = [player for player in preferred if player in players and player in league.active]
        staying.sort(key=lambda player: table.rows[player].rank or inf)
        found |= dict.fromkeys(staying, division.tier)
        above = [tier for tier in tiers if tier < division.tier]
        below = [tier for tier in tiers if tier > division.tier]
        if above:
            rising = [player for player in staying[: rules.promoted] if table.rows[player].rank]
            found |= dict.fromkeys(rising, above[-1])
        if below:
            withdrawn = len(players) - len(staying)
            from_the_bottom = [player for player in reversed(staying) if found[player] == division.tier]
            found |= dict.fromkeys(from_the_bottom[: max(rules.relegated - withdrawn, 0)], below[0])
    return found


def winners_of_ties(table, tiers):
    """Those who end in a higher tier than someone of their division whom they are level with."""

    def is_above_an_equal(player):
        rivals = table.league.divisions[table.league.division_of(player)]
        level = [other for other in rivals if other in tiers and table.rows[other].rank == table.rows[player].rank]
        return any(tiers[player] < tiers[other] for other in level)

    return list(filter(is_above_an_equal, tiers))
