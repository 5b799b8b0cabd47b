"""What has happened in one season, and what follows for its play-off.

Players are names. A lasting team goes by the name of its first player, who has a partner.
"""

from dataclasses import dataclass, field
from math import inf

from tests.league.model.records import (
    CONFIRMED,
    PENDING,
    VOID,
    Adjustment,
    Group,
    Merge,
    Playoff,
    RequestedBye,
    Result,
    Round,
    Rules,
)


@dataclass
class League:
    rules: Rules
    names: list[str]
    always_lowest: set[str]
    """The games in which the season's terms make the lowest score win."""
    remembered_lowest: dict[str, bool]
    weights: dict[str, float]
    """Of the season's games. Without any, it takes every game."""
    entries: dict[str, int | None] = field(default_factory=dict)
    """For each entrant, how many rounds had been published when they withdrew, or None."""
    partners: dict[str, str] = field(default_factory=dict)
    groups: dict[str, Group | None] = field(default_factory=dict)
    rounds: list[Round] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    requested_byes: list[RequestedBye] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    merges: dict[str, Merge] = field(default_factory=dict)
    playoff: Playoff | None = None
    closed: bool = False

    # Entries

    @property
    def players(self):
        return [name for name in self.names if name not in self.merges]

    @property
    def active(self):
        return [player for player, withdrawn_after in self.entries.items() if withdrawn_after is None]

    def name_of(self, player):
        return f"{player}/{self.partners[player]}" if player in self.partners else player

    def excused(self, round_number):
        return {bye.player for bye in self.requested_byes if bye.round_number == round_number}

    def withdraw(self, player):
        self.entries[player] = len(self.all_rounds)
        self.requested_byes = [
            bye for bye in self.requested_byes if bye.player != player or bye.round_number < self.next_round
        ]

    # Groups

    @property
    def members(self):
        """Of each group. One that nobody is in is no more."""
        groups = [self.groups[player] for player in self.entries if self.groups.get(player)]
        return {group: [player for player in self.entries if self.groups.get(player) is group] for group in groups}

    @property
    def divisions(self):
        """Who is ranked together. Those without a division are under None."""
        found = {}
        for player in self.entries:
            found.setdefault(self.division_of(player), []).append(player)
        return found

    def division_of(self, player):
        return self.groups.get(player) if self.rules.grouping == "divisions" else None

    def tier_of(self, player):
        division = self.division_of(player)
        return division.tier if division else inf

    def are_in_one_division(self, players):
        return len(set(map(self.division_of, players))) == 1

    def is_settled_in_division(self, player):
        has_table = any(round.table_of(player) for round in self.all_rounds)
        has_result = any(result.in_season and player in result.players for result in self.live_results)
        return bool(self.division_of(player)) and (has_table or has_result)

    def group_called(self, name):
        """A new division takes the highest tier that has room."""
        tier, taken = 1, [division.tier for division in self.divisions if division]
        while taken.count(tier) >= self.rules.tier_growth ** (tier - 1):
            tier += 1
        return next((group for group in self.members if group.name == name), Group(name, tier))

    # Rounds and results

    @property
    def playoff_rounds(self):
        return self.playoff.rounds if self.playoff else []

    @property
    def all_rounds(self):
        return [*self.rounds, *self.playoff_rounds]

    @property
    def next_round(self):
        return len(self.all_rounds) + 1

    @property
    def playoff_tables(self):
        return [table for round in self.playoff_rounds for table in round.tables]

    @property
    def open_tables(self):
        return [table for round in self.all_rounds for table in round.tables if not self.result_at(table)]

    @property
    def live_results(self):
        return [result for result in self.results if result.status != VOID]

    @property
    def playoff_results(self):
        return [result for result in self.live_results if result.table in self.playoff_tables]

    @property
    def league_results(self):
        """Those that count for the table."""
        counted = [result for result in self.results if result.in_season and result.status == CONFIRMED]
        return [result for result in counted if result.table not in self.playoff_tables]

    @property
    def unsettled(self):
        in_season = [result for result in self.live_results if result.in_season]
        return [result for result in in_season if result.status == PENDING or result.disputed]

    def result_at(self, table):
        return next((result for result in self.live_results if result.table is table), None)

    def take_out(self, round, player):
        for place in round.places:
            place[:] = [other for other in place if other != player]
        self.requested_byes = [
            bye for bye in self.requested_byes if (bye.player, bye.round_number) != (player, round.number)
        ]

    def is_frozen(self, result):
        return result.status == VOID or (self.closed and result.in_season)

    def lowest_wins(self, game, in_season):
        return (in_season and game in self.always_lowest) or self.remembered_lowest.get(game, False)

    def remember_order(self, result, *, overrule):
        if overrule:
            self.remembered_lowest[result.game] = result.lowest_wins
        elif any(finish.score is not None for finish in result.finishes):
            self.remembered_lowest.setdefault(result.game, result.lowest_wins)

    # Merges

    def are_two_people(self, one, other):
        groups = [result.players for result in self.live_results]
        groups.append(self.playoff.seeds if self.playoff else [])
        groups += [self._in_round(number) for number in range(1, self.next_round + 3)]
        groups.append(self.partners)
        divisions = {self.division_of(one), self.division_of(other)} - {None}
        return len(divisions) > 1 or any(one in group and other in group for group in groups)

    def merge(self, duplicate, keeper):
        history = self._history_of(duplicate)
        entries = {player: self.entries[player] for player in (duplicate, keeper) if player in self.entries}
        groups = {player: self.groups.get(player) for player in (duplicate, keeper)}
        tier = groups[duplicate] and groups[duplicate].tier
        if duplicate in self.partners:
            self.partners[keeper] = self.partners.pop(duplicate)
        if duplicate in entries:
            del self.entries[duplicate]
            self.groups |= {duplicate: None, keeper: groups[keeper] or groups[duplicate]}
            self.entries[keeper] = None if None in entries.values() else max(entries.values())
        was_seed = bool(self.playoff) and duplicate in self.playoff.seeds
        self.merges[duplicate] = Merge(keeper, history, entries, self.entries.get(keeper), groups, tier, was_seed)
        _rename(history, duplicate, keeper)
        if was_seed:
            self._rename_seed(duplicate, keeper)

    def undo_merge(self, duplicate):
        """What was recorded since the merge stays with the keeper, who needs an entry for it.

        A result at a table always names those who are seated there, though, and a team keeps all that it has done.
        """
        merge = self.merges.pop(duplicate)
        keeper = merge.keeper
        _rename(merge.history, keeper, duplicate)
        at_their_tables = [result for result in self.results if result.table and duplicate in result.table.players]
        _rename(at_their_tables, keeper, duplicate)
        if merge.was_seed and self.playoff:
            self._rename_seed(keeper, duplicate)
        if duplicate in merge.entries and keeper in merge.entries:
            self._split_entry(merge, duplicate)
        elif duplicate in merge.entries:
            self._return_entry(keeper, duplicate)

    def _split_entry(self, merge, duplicate):
        keeper, groups = merge.keeper, merge.groups
        self.entries[duplicate] = merge.entries[duplicate]
        if self.entries[keeper] == merge.merged_entry:
            self.entries[keeper] = merge.entries[keeper]
        if old := groups[duplicate]:
            same = (group for group in self.members if group.name == old.name)
            self.groups[duplicate] = next(same, Group(old.name, merge.tier))
        if not groups[keeper] and self.groups.get(keeper) is groups[duplicate]:
            self.groups[keeper] = None

    def _return_entry(self, keeper, duplicate):
        since = [item for item in self._history_of(keeper) if not isinstance(item, Result) or item.in_season]
        self.entries[duplicate] = self.entries.pop(keeper)
        self.groups[duplicate] = self.groups.pop(keeper, None)
        if keeper in self.partners:
            self.partners[duplicate] = self.partners.pop(keeper)
            _rename(since, keeper, duplicate)
        elif since:
            self.entries[keeper], self.groups[keeper] = None, self.groups[duplicate]

    def _in_round(self, number):
        seated = [player for round in self.all_rounds if round.number == number for player in round.players]
        return {*seated, *self.excused(number)}

    def _history_of(self, player):
        return [
            *(item for item in [*self.results, *self.all_rounds] if player in item.players),
            *(item for item in [*self.requested_byes, *self.adjustments] if item.player == player),
        ]

    def _rename_seed(self, old, new):
        self.playoff.seeds = _renamed(self.playoff.seeds, old, new)
        for table in self.playoff_tables:
            if table.accepted_after:
                table.accepted_after = [group and set(_renamed(group, old, new)) for group in table.accepted_after]

    # The play-off

    def start_playoff(self, playoff):
        self._remove_results_at(self.playoff_tables)
        self.playoff = playoff
        self.requested_byes = [bye for bye in self.requested_byes if bye.round_number < self.next_round]

    def through(self, round, table):
        """Who goes on from a play-off table, or None while it is undecided. A no-show never does."""
        result = self.result_at(table)
        if not result or result.status != CONFIRMED:
            return None
        places = 1 if round.is_final else self.playoff.advance
        present = [finish.player for finish in result.finishes if not finish.no_show]
        order = sorted(present, key=lambda player: (result.place_of(player), self.playoff.seeds.index(player)))
        is_level = len(order) > places and result.place_of(order[places - 1]) == result.place_of(order[places])
        if is_level and self.playoff.replays_ties:
            return None
        return set(order[:places])

    def is_tied(self, round, table):
        result = self.result_at(table)
        return bool(result) and result.status == CONFIRMED and self.through(round, table) is None

    def deciding_tables(self, round):
        """Each of the round's tables, or the last replay that stands for it."""
        deciding = round.first_tables
        for table in round.tables:
            if table.replay_of in deciding and self._stands(round, table):
                deciding[deciding.index(table.replay_of)] = table
        return deciding

    def outcomes_before(self, round, table):
        if table.replay_of:
            return [self.through(round, table.replay_of)]
        previous = self._before(round)
        return [self.through(previous, earlier) for earlier in self.deciding_tables(previous)] if previous else []

    @property
    def tied_tables(self):
        """Those of the latest play-off round that wait for a replay."""
        latest = self.playoff_rounds[-1:]
        return [table for round in latest for table in self.deciding_tables(round) if self.is_tied(round, table)]

    @property
    def tables_in_doubt(self):
        doubted = []
        for index, round in enumerate(self.playoff_rounds):
            if not all(self._stands(round, table) for table in round.first_tables):
                return doubted + [table for later in self.playoff_rounds[index:] for table in later.tables]
            for table in round.tables:
                if table.replay_of in doubted or not self._stands(round, table):
                    doubted.append(table)
        return doubted

    @property
    def still_in(self):
        """None while that is undecided. Whoever has won the final stays champion, even if they withdraw."""
        latest = self.playoff_rounds[-1] if self.playoff_rounds else None
        survivors = None if self.tables_in_doubt else self._survivors(latest)
        if survivors is None or (latest and latest.is_final):
            return survivors
        return survivors & set(self.active)

    @property
    def playoff_winner(self):
        left = self.still_in if self.playoff else None
        return min(left) if left and len(left) == 1 else None

    def void_tables(self):
        doubted = self.tables_in_doubt
        self._remove_results_at(doubted)
        for round in self.playoff.rounds:
            round.tables = [table for table in round.tables if table not in doubted]
        self.playoff.rounds = [round for round in self.playoff.rounds if round.tables]

    def keep_tables(self):
        for round in self.playoff.rounds:
            for table in round.tables:
                if not self._stands(round, table):
                    table.accepted_after = self.outcomes_before(round, table)

    def _remove_results_at(self, tables):
        for result in self.results:
            if result.table in tables:
                result.status, result.table = VOID, None

    def _before(self, round):
        index = self.playoff.rounds.index(round)
        return self.playoff.rounds[index - 1] if index else None

    def _survivors(self, round):
        if round is None:
            return set(self.playoff.seeds)
        outcomes = [self.through(round, table) for table in self.deciding_tables(round)]
        return None if None in outcomes else set(round.byes).union(*outcomes)

    def _stands(self, round, table):
        if table.accepted_after == self.outcomes_before(round, table):
            return True
        if table.replay_of:
            return self.is_tied(round, table.replay_of)
        due = self._survivors(self._before(round))
        return due is not None and due & set(self.active) <= set(round.players) <= due


def _renamed(players, old, new):
    return [new if player == old else player for player in players]


def _rename(history, old, new):
    for item in history:
        if isinstance(item, Round):
            item.exchange({old: new})
        elif isinstance(item, Result):
            if old in item.players and new not in item.players:
                item.finish_of(old).player = new
            item.reporter = new if item.reporter == old else item.reporter
        elif item.player == old:
            item.player = new
