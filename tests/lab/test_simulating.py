import multiprocessing
import re
import statistics
from xml.etree import ElementTree

import pytest

from turnwright import Refusal, lab
from turnwright.lab.playing import play_span
from turnwright.lab.recording import record_match
from turnwright.lab.summary import summarise
from turnwright.referee.verify import verify_record

GREEDY = ["bot:greedy"] * 2
FAIR = {"faces": [1, 2, 3, 4, 5, 6]}


def characters(**changed):
    return {"characters": {"ash": FAIR, "birch": FAIR, "cedar": FAIR, **changed}}


def run(games=300, bots=GREEDY, game="duel", **settings):
    return lab.simulate(lab.make_plan(game, games, bots, **{"seed": 1, **settings}))


def texts_of(summary):
    return list(ElementTree.fromstring(f"<div>{lab.report_fragment(summary)}</div>").itertext())


def test_bots_rotate_through_the_seats_and_are_reported_in_the_order_given():
    summary = run(600, ["bot:random", "bot:greedy", "bot:random"])
    assert [seat["bot"] for seat in summary["seats"]] == ["bot:random", "bot:greedy", "bot:random"]
    assert [seat["win_rate"] > 0.5 for seat in summary["seats"]] == [False, True, False]
    assert all(0.2 < position["win_rate"] < 0.4 for position in summary["positions"])


def test_a_draw_is_nobodys_win_and_every_count_is_exact():
    ones = {"faces": [1]}
    summary = run(10, cards=characters(ash=ones, birch=ones, cedar=ones), options={"round-limit": 3})
    assert ([seat["wins"] for seat in summary["seats"]], summary["draws"]) == ([0, 0], 10)
    assert (summary["decisions"], summary["forced"], summary["endings"]) == (60, 0, {"round limit": 10})
    assert (summary["rounds"]["median"], summary["rounds"]["counts"]) == (3, [[3, 10]])
    assert [(card["card"], card["uses"], card["played"], card["wins"]) for card in summary["cards"]] == [
        ("roll", 60, 20, 0)
    ]


@pytest.mark.parametrize("games", [1, 2, 7, 10])
def test_match_length_agrees_with_a_recount(games):
    rounds = run(games, ["bot:random"] * 2)["rounds"]
    lengths = [length for length, matches in rounds["counts"] for _ in range(matches)]
    assert (len(lengths), rounds["median"]) == (games, statistics.median(lengths))
    assert rounds["mean"] == round(statistics.mean(lengths), 2)


def test_team_mates_each_win_and_their_side_counts_once():
    summary = run(20, ["bot:random"] * 4, "warrior-owls")
    assert sum(seat["wins"] for seat in summary["seats"]) == 40
    assert [role["played"] for role in summary["roles"]] == [20, 20]


def test_the_lab_finds_a_planted_imbalance():
    summary = run(compare=characters(birch={"faces": [4, 5, 6]}))
    birch = next(row for row in summary["comparison"]["measures"] if row["name"] == "birch wins")
    assert birch["significant"] and birch["interval"][0] > 0.2
    assert "more than noise. birch wins" in summary["comparison"]["verdict"]
    assert summary["imbalances"] == [] and any("birch" in line for line in summary["compared"]["imbalances"])


def test_the_lab_finds_nothing_between_two_copies_of_one_set():
    comparison = run(compare=characters())["comparison"]
    assert not comparison["different"] and {row["change"] for row in comparison["measures"]} == {0}


def test_a_change_that_only_stirs_the_dice_is_noise():
    comparison = run(compare=characters(birch={"faces": [6, 5, 4, 3, 2, 1]}))["comparison"]
    assert not comparison["different"] and any(row["change"] for row in comparison["measures"])


@pytest.mark.parametrize("games", [1, 2, 3, 5])
def test_no_interval_or_verdict_lets_a_rate_change_by_more_than_100_points(games):
    for seed in range(10):
        summary = run(games, seed=seed, compare=characters(birch={"faces": [6, 5, 4, 3, 2, 1]}, ash={"faces": [1]}))
        for row in summary["comparison"]["measures"]:
            if row["kind"] not in ("length", "uses"):
                low, high = row["interval"]
                assert -1 <= low <= row["change"] <= high <= 1
        assert "too few to rule out even a large change" in summary["comparison"]["verdict"] or games == 5
        figures = re.findall(r"(?:[-+±]|about) ?(\d+\.?\d*)", " ".join(texts_of(summary)))
        assert max(map(float, figures)) <= 100


def test_a_few_matches_that_end_alike_dont_prove_that_a_rate_is_unchanged():
    rows = run(2, compare=characters())["comparison"]["measures"]
    assert next(row for row in rows if row["name"] == "Seat 1 wins")["interval"] == [-0.6576, 0.6576]


def test_a_stored_report_of_an_earlier_release_shows_only_possible_figures():
    summary = run(2, compare=characters())
    del summary["compared"]["options"], summary["comparison"]["notes"], summary["comparison"]["unpaired"]
    summary["comparison"]["verdict"] = "A win rate could move by about 173 points unseen."
    summary["comparison"]["measures"][0]["interval"] = [-1.73, 1.73]
    texts = texts_of(summary)
    assert "-100.0 to +100.0" in texts and "173" not in " ".join(texts)


def test_a_role_that_only_one_set_has_is_reported_with_its_figures():
    summary = run(compare={"characters": {"ash": FAIR, "birch": FAIR, "damson": {"faces": [6]}}})
    damson, cedar = summary["comparison"]["unpaired"]
    assert [(row["name"], row["set"]) for row in (damson, cedar)] == [
        ("damson wins", "after"),
        ("cedar wins", "before"),
    ]
    assert damson["interval"][0] > 0.8
    assert {"Played only with after", "damson wins", f"{damson['win_rate']:.1%}"} <= set(texts_of(summary))
    assert summary["comparison"]["notes"][0].startswith("New in after: characters.damson.")


def test_a_seed_gives_the_same_results_however_the_work_is_split(untimed):
    plan = lab.make_plan("duel", 60, ["bot:search:4", "bot:random"], seed=5, compare=characters(ash={"faces": [2]}))
    whole = untimed(lab.simulate(plan))
    assert untimed(summarise(plan, play_span(plan, range(41, 60)) + play_span(plan, range(41)))) == whole
    assert untimed(run(60, plan.bots, seed=6))["rounds"] != whole["rounds"]


def test_a_search_without_a_budget_is_repeatable_here(untimed):
    assert untimed(run(2, ["bot:search", "bot:random"]))["cards"] == run(2, ["bot:search:50", "bot:random"])["cards"]


def test_two_processes_give_the_same_results_when_one_is_killed(untimed):
    plan, killed = lab.make_plan("duel", 1500, seed=2), []

    def kill_one(done, total):
        if done > 100 and not killed:
            killed.append(multiprocessing.active_children()[0])
            killed[0].kill()

    assert untimed(lab.simulate(plan, jobs=2, progress=kill_one)) == untimed(lab.simulate(plan))
    assert killed and not multiprocessing.active_children()


def test_a_match_that_kills_every_worker_stops_the_run():
    summary = lab.simulate(lab.make_plan("duel", 1, options={"fault": "exits"}), jobs=2)
    assert "keep dying on match 0" in summary["stopped"]


def test_an_error_in_the_progress_callback_ends_the_run():
    with pytest.raises(ZeroDivisionError):
        lab.simulate(lab.make_plan("duel", 10**6), progress=lambda done, total: done / 0)


def test_crashes_are_counted_and_the_first_few_can_be_recorded():
    plan = lab.make_plan("duel", 100, seed=1, options={"fault": "raises"})
    summary = lab.simulate(plan)
    assert summary["crashes"] == summary["endings"]["crashed"] == 100 - summary["seats"][0]["played"] > 30
    assert len(summary["troubles"]) == 5
    record = record_match(plan, summary["troubles"][0]["number"])
    verify_record(record)
    assert "plays 'roll'. KeyError: 'six' (in play, turnwright_duel.py" in record["entries"][-1]["events"][0]["text"]


@pytest.mark.parametrize("game", ["warrior-owls", "tree-hunters", "vankor-wars", "homestead", "warcraft"])
def test_a_record_is_of_the_very_match_that_was_simulated(game):
    plan = lab.make_plan(game, 1, ["bot:greedy", "bot:random"], seed=3, options={"round-limit": 4})
    summary, record = lab.simulate(plan), record_match(plan, 0)
    verify_record(record)
    assert list(summary["endings"]) == [record["result"]["reason"]]
    ranks = [seat["rank"] for seat in record["result"]["seats"]]
    assert [seat["wins"] for seat in summary["seats"]] == [ranks == [1, 2], ranks == [2, 1]]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"games": 0}, "from 1 to"),
        ({"bots": ["Ada", "bot:random"]}, "'Ada' is not a bot"),
        ({"bots": ["bot:gredy", "bot:random"]}, "Did you mean greedy"),
        ({"bots": ["bot:random"]}, "2 to 3 players, not 1"),
        ({"bots": [], "options": {"round-limit": 0}}, "round-limit takes"),
        ({"compare": characters(ash={"faces": []})}, "ash.faces"),
    ],
)
def test_a_bad_plan_is_refused_before_any_play(settings, reason):
    with pytest.raises(Refusal, match=reason):
        run(**settings)


def test_a_report_is_well_formed_and_keeps_names_as_text():
    name = '<script>"&'
    summary = run(40, compare=characters(**{name: FAIR}), labels=("<b>old", "</svg>new"))
    page = ElementTree.fromstring(f"<div>{lab.report_fragment(summary)}</div>")
    assert len(page.findall(".//svg")) == 5 and not page.findall(".//script") + page.findall(".//b")
    assert {name, "</svg>new"} <= {text.text for text in page.iter("text")}
