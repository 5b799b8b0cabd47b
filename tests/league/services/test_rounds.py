"""Seasons and their rounds: entries, byes, drafts, reseating, terms and the freeze."""

from collections import Counter
from itertools import combinations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.league import helpers as h
from turnwright import Refusal
from turnwright_web.cards.services import sets
from turnwright_web.common.models import Action
from turnwright_web.league.services import (
    batches,
    enrolments,
    merges,
    ratings,
    results,
    rounds,
    seasons,
    seating,
    standings,
)
from turnwright_web.league.services.seasons import Terms

pytestmark = pytest.mark.django_db


def draft(season, **options):
    return rounds.pair(season, by=None, **options).round


@pytest.mark.parametrize(("format", "meetings"), [("round-robin", 1), ("double-round-robin", 2)])
def test_a_round_robin_has_everyone_meet_everyone_and_then_ends(format, meetings):
    season, met = h.season("A B C D E", format=format), Counter()
    while not rounds.is_over(season):
        met.update(h.pairs(h.pair(season)))
    assert met == {"".join(pair): meetings for pair in combinations("ABCDE", 2)}
    assert season.rounds.count() == 5 * meetings
    with pytest.raises(Refusal, match="all met"):
        h.pair(season)


@pytest.mark.parametrize(
    ("entrants", "upset", "points"),
    [
        ("A B C D", "absent", 3),
        ("A B C D E", "absent", 4 + 3),
        ("A B C D", "late", 4),
    ],
)
def test_in_a_round_robin_waiting_for_a_late_game_earns_nothing(entrants, upset, points):
    season = h.season(entrants, format="round-robin")

    def draw_a_round(**options):
        for one, other in h.seated(h.pair(season, **options)):
            h.record(f"{one}=0 {other}=0", season)

    draw_a_round(absent=[h.player("B")] if upset == "absent" else [])
    if upset == "late":
        enrolments.enrol(season, [h.player("E")], by=None)
    while not rounds.is_over(season):
        draw_a_round()
    assert set(h.points(season).values()) == {points}


def test_a_requested_bye_in_a_round_robin_stays_a_requested_one():
    season = h.season("A B C D E", format="round-robin", requested_bye_points=1)
    enrolments.request_bye(season, h.player("B"), 1, by=None)
    h.pair(season)
    assert h.points(season)["B"] == 1


def test_the_return_game_settles_the_later_table():
    season = h.season("A B", format="double-round-robin")
    h.pair(season)
    h.pair(season)
    assert [h.record("A=1 B=0", season).table.round.number for _ in range(2)] == [1, 2]


def test_a_paired_season_takes_only_the_results_of_its_published_tables():
    season = h.season("A B C D", format="swiss")
    with pytest.raises(Refusal, match="Pair and publish a round first"):
        h.record("A=1 C=0", season)
    round = draft(season)
    with pytest.raises(Refusal, match="Round 1 is still a draft"):
        h.record("A=1 C=0", season)
    rounds.publish(round, by=None)
    with pytest.raises(Refusal, match=r"no table of A and B\. Round 1, table 1 seats A and C"):
        h.record("A=1 B=0", season)


def test_byes_and_missed_rounds_earn_what_the_season_sets():
    season = h.season("A B C D E", format="swiss", requested_bye_points=1.5, missed_round_points=0.5)
    enrolments.request_bye(season, h.player("D"), 1, by=None)
    round = draft(season, absent=[h.player("E")])
    assert h.pairs(round) == ["AB"]
    assert set(h.points(season).values()) == {0}
    h.play(rounds.publish(round, by=None))
    assert h.points(season) == {"A": 3, "C": 3, "D": 1.5, "E": 0.5, "B": 0}
    seasons.update(season, by=None, bye_points=2)
    assert h.points(season)["C"] == 2


def test_only_the_best_results_count_and_adjustments_need_a_reason():
    season = h.season("A B", best_of=2)
    for typed in ("A=1 B=0", "A=1 B=0", "A=1 B=0", "A=1 B=1"):
        h.record(typed, season)
    with pytest.raises(Refusal, match="Give a reason"):
        enrolments.adjust(season, h.player("A"), -2, by=None, reason=" ")
    enrolments.adjust(season, h.player("A"), -2, by=None, reason="Late")
    assert h.points(season) == {"A": 4, "B": 1}


def test_an_adjustment_sent_twice_counts_once():
    season = h.season("A B")
    enrolments.adjust(season, h.player("A"), -2, by=None, reason="Late")
    with pytest.raises(Refusal, match="already has that adjustment"):
        enrolments.adjust(season, h.player("A"), -2, by=None, reason="Late")
    enrolments.adjust(season, h.player("A"), -2, by=None, reason="Late again")
    assert h.points(season)["A"] == -4


def test_a_late_entry_is_paired_and_a_withdrawn_player_is_not():
    season = h.season("A B C D", format="swiss")
    h.play(h.pair(season))
    stale = draft(season)
    enrolments.enrol(season, [h.player("E")], by=None)
    enrolments.withdraw(season, h.player("A"), by=None)
    assert rounds.is_stale(stale)
    with pytest.raises(Refusal, match="has 1 player, and needs"):
        rounds.publish(stale, by=None)
    assert sorted("".join(h.pairs(h.pair(season)))) == list("BCDE")
    assert h.points(season)["A"] == 3


def test_an_edited_draft_is_kept_and_its_flags_follow_the_edit():
    season = h.season("A B C D", format="swiss")
    h.play(h.arranged(season, "A B", "C D"))
    round = draft(season)
    assert rounds.flags(round) == ()
    seating.swap(round, h.player("B"), h.player("C"), by=None)
    assert Counter(flag.kind for flag in rounds.flags(round)) == {"rematch": 2, "floated": 2}
    assert h.pairs(h.pair(season)) == ["AB", "CD"]


def test_a_published_table_can_be_reseated_for_a_latecomer_until_it_has_a_result():
    season = h.season("A B C D E F", format="swiss", smallest_table=3, largest_table=4)
    round = h.arranged(season, "A B C", "D E F")
    h.record("A=3 B=2 C=1", season)
    played, waiting = round.tables.all()
    with pytest.raises(Refusal, match="Enrol them first"):
        seating.move(round, [h.player("G")], waiting.number, by=None)
    enrolments.enrol(season, [h.player("G")], by=None)
    with pytest.raises(Refusal, match="has a result or a move"):
        seating.move(round, [h.player("G")], played.number, by=None)
    with pytest.raises(Refusal, match="has 1 player"):
        seating.move(round, [h.player("G")], seating.NEW_TABLE, by=None)
    seating.move(round, [h.player("G")], waiting.number, by=None)
    assert h.pairs(round) == ["ABC", "DEFG"]


def test_a_round_can_be_taken_back_only_while_nothing_is_played():
    season = h.season("A B C", format="swiss")
    round = h.pair(season)
    assert h.points(season)["C"] == 3
    rounds.unpublish(round, by=None)
    assert h.points(season)["C"] == 0
    h.play(h.pair(season))
    with pytest.raises(Refusal, match="has a result"):
        rounds.unpublish(round, by=None)


def test_a_correction_never_alters_published_pairings():
    season = h.season("A B C D", format="swiss")
    h.play(h.pair(season))
    second = h.pair(season)
    before = h.seated(second)
    h.correct(season.results.get(table__number=1), "C#1 A#2")
    assert h.points(season)["C"] == 3
    assert h.seated(second) == before


def test_a_result_imported_into_a_paired_season_can_be_corrected():
    season, batch = h.season("A B", format="round-robin"), batches.begin("old.csv", by=None)
    batches.add_results(batch, [h.entry("A#1=1 B#2=0", season, game="Go")])
    batches.show(batch, by=None)
    h.correct(season.results.get(), "A=0 B=1")
    assert h.points(season) == {"B": 3, "A": 0}


def test_a_team_round_drafts_new_partners_and_its_result_must_keep_them():
    season, partners = h.season("A B C D", format="swiss", smallest_table=4, largest_table=4, team_size=2), set()
    for _ in range(3):
        teams = ["/".join(sorted(map(str, side))) for side in h.pair(season).tables.get().sides]
        with pytest.raises(Refusal, match="The teams of"):
            h.record("A=1 B=2 C=3 D=4", season)
        h.record(f"{teams[0]}=1 {teams[1]}=0", season)
        partners.update(teams)
    assert len(partners) == 6


def test_a_table_of_one_team_cannot_be_published():
    round = draft(h.season("A B C D", format="swiss", smallest_table=4, largest_table=4, team_size=2))
    seating.move(round, round.tables.get().sides[0], seating.ABSENT, by=None)
    with pytest.raises(Refusal, match="Table 1 has only one team"):
        rounds.publish(round, by=None)


def test_where_the_game_deals_the_teams_pairing_only_seats_the_players():
    season = h.season("A B C D", format="swiss", smallest_table=4, largest_table=4)
    assert len(h.pair(season).tables.get().sides) == 4
    assert h.record("A/D=1 B/C=0", season).table


def test_each_round_names_its_game_and_its_tables_suit_it():
    season = h.season("A B C D E F", format="swiss", largest_table=6, games=[Terms("Go"), Terms("warcraft")])
    with pytest.raises(Refusal, match="so name the game"):
        draft(season)
    with pytest.raises(Refusal, match="not Chess"):
        draft(season, game="Chess")
    assert list(map(len, h.seated(draft(season, game="go")))) == [6]
    round = h.pair(season, game="warcraft")
    assert max(map(len, h.seated(round))) <= 4
    with pytest.raises(Refusal, match="its result must be of that game"):
        h.record(" ".join(f"{name}=1" for name in h.seated(round)[0]), season, game="Go")
    with pytest.raises(Refusal, match="doesn't suit tables of 5 to 6"):
        seasons.update(season, by=None, smallest_table=5)


def test_tables_and_results_record_the_card_set_of_their_round():
    cards = sets.draft("homestead", "Spring cards", by=None)
    season = h.season("A B", format="swiss", games=[Terms("homestead")])
    with pytest.raises(Refusal, match="still a draft"):
        seasons.switch_cards(season, "homestead", cards, 2, by=None)
    cards = sets.publish(cards, by=None)
    seasons.switch_cards(season, "homestead", cards, 2, by=None)
    h.pair(season)
    h.pair(season, again=True)
    late, second = h.record("A=1 B=0", season), h.record("A=1 B=0", season)
    assert (late.card_set, late.table.card_set, second.card_set, second.table.card_set) == (None, None, cards, cards)
    with pytest.raises(Refusal, match="the next round to be published is 3"):
        seasons.switch_cards(season, "homestead", None, 2, by=None)


def test_score_tie_breaks_turn_round_for_lowest_wins_and_warn_with_several_games():
    season = h.season("A B X", tiebreaks=["score-difference"], games=[Terms("Golf", lowest_wins=True)])
    h.record("A=70 X=80", season)
    h.record("B=79 X=80", season)
    assert h.ranks(season) == {"A": 1, "B": 2, "X": 3}
    assert standings.rule_warnings(season) == []
    seasons.set_game(season, Terms("Darts"), by=None)
    assert "several games" in standings.rule_warnings(season)[0]


def test_a_closed_season_is_frozen_until_it_is_reopened_with_a_reason():
    season, a = h.season("A B"), h.player("A")
    result = h.record("A=1 B=0", season)
    seasons.close(season, by=None)
    for change in (
        lambda: h.record("A=1 B=0", season),
        lambda: h.correct(result, "A=0 B=1"),
        lambda: results.correct(result, h.entry("A=1 B=0"), by=None, reason="It was a friendly"),
        lambda: results.void(result, by=None, reason="No"),
        lambda: results.dispute(result, by=a, reason="No"),
        lambda: enrolments.enrol(season, [h.player("C")], by=None),
        lambda: enrolments.adjust(season, a, 1, by=None, reason="No"),
        lambda: enrolments.request_bye(season, a, 1, by=None),
        lambda: seasons.update(season, by=None, win_points=2),
        lambda: seasons.set_game(season, Terms("Go"), by=None),
        lambda: seasons.delete(season, by=None),
        lambda: draft(season),
    ):
        with pytest.raises(Refusal, match="Winter is closed"):
            change()
    with pytest.raises(Refusal, match="Give a reason"):
        seasons.reopen(season, by=None, reason="")
    seasons.reopen(season, by=None, reason="A result was wrong")
    assert Action.objects.first().reason == "A result was wrong"
    h.correct(result, "A=0 B=1")
    assert h.ranks(season)["B"] == 1


def test_a_season_cannot_close_over_an_unconfirmed_report():
    season = h.season("A B")
    h.record("A=1 B=0", season, by=h.player("A"))
    with pytest.raises(Refusal, match="unconfirmed or disputed"):
        seasons.close(season, by=None)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"format": "ladder"}, "no format called"),
        ({"timezone": "london"}, "Did you mean Europe/London"),
        ({"timezone": "../../etc/passwd"}, "isn't a time zone"),
        ({"smallest_table": 4, "largest_table": 3}, "Tables seat 2 to 8"),
        ({"largest_table": 9}, "Tables seat 2 to 8"),
        ({"team_size": 2}, "can't seat two teams"),
        ({"tiebreaks": ["luck"]}, "no tie-break 'luck'"),
        ({"win_points": 0}, "from best to worst"),
        ({"place_points": [[3, 1], [2, 1]]}, "once for each table size"),
        ({"games": [Terms("Go", {"komi": 6})]}, "no working plugin"),
        ({"games": [Terms("homestead", {"map": "moon"})]}, "town"),
        ({"name": "autumn"}, "already a season called"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, reason):
    h.season(name="Autumn")
    with pytest.raises(Refusal, match=reason):
        h.season(**settings)


def test_whoever_is_swapped_into_a_requested_bye_is_assigned_it():
    season = h.season("A B C", format="swiss")
    enrolments.request_bye(season, h.player("C"), 1, by=None)
    draft = rounds.pair(season, by=None).round
    seating.swap(draft, h.player("A"), h.player("C"), by=None)
    assert [(bye.player.name, bye.kind) for bye in season.byes.all()] == [("A", "assigned")]


def test_someone_who_is_absent_from_a_draft_stays_absent_under_their_merged_name():
    season = h.season("A B Rob", format="swiss")
    rounds.pair(season, by=None, absent=[h.player("Rob")])
    merges.merge(h.player("Rob"), h.player("Robert"), by=None)
    round = h.pair(season)
    assert (h.pairs(round), h.byes(round)) == (["AB"], [])


def test_pairing_and_recording_take_as_many_queries_for_many_players_as_for_few():
    def counts(size):
        season = h.season(" ".join(f"P{size}-{n}" for n in range(size)), name=str(size), format="swiss")
        h.play(h.pair(season))
        ratings.catch_up()
        with CaptureQueriesContext(connection) as queries:
            first, second = h.pair(season).tables.first().players
            h.record(f"{first}=1 {second}=0", season)
            ratings.catch_up()
        return len(queries)

    assert counts(4) == counts(30)
