import runpy

import pytest

import turnwright as tw
from tests.support.plugins import EXAMPLES, add_plugin
from tests.support.toy import TOY
from turnwright.core import plugins
from turnwright.testing import Trial, check_game


def example(name):
    return runpy.run_path(str(EXAMPLES / name / f"turnwright_{name.replace('-', '_')}.py"))["house_rules"]()[0]


HEAD_START, SIDE_BET, TIES, BONUS = map(example, ["head-start", "side-bet", "ties-to-attacker", "last-seat-bonus"])
GAMES = [game.id for game, _ in plugins.games()]


def test_a_handicap_wraps_setup_only_where_it_is_chosen():
    assert list(Trial("tree-hunters", house_rules=[HEAD_START]).match.scores) == [3, 0]
    assert list(Trial("tree-hunters").match.scores) == [0, 0]


def test_an_extra_phase_keeps_a_state_of_its_own():
    trial = Trial(TOY, house_rules=[SIDE_BET]).play("end", "end", "bet", "wait", "end", "end", dice=[4])
    assert (trial.match.phase, trial.match.seat, trial.match.scores) == ("side-bet", 1, [1, 0])


def test_a_wrapper_on_combat_gives_ties_to_the_attacker():
    forces = tw.Force(0, (2, 5, 1)), tw.Force(1, (5, 3))
    assert [toll.losses for toll in Trial("warrior-owls").match.combat(*forces)] == [2, 0]
    assert [toll.losses for toll in Trial("warrior-owls", house_rules=[TIES]).match.combat(*forces)] == [1, 1]


def test_a_scoring_bonus_changes_who_wins():
    trial = Trial(TOY, options={"round-limit": 1}, house_rules=[BONUS]).play("end", "end")
    assert trial.match.outcome.ranks == (2, 1)


def test_a_later_house_rule_wraps_an_earlier_one():
    def after_a_won_bet(*rules):
        return Trial(TOY, house_rules=rules).play("end", "end", "wait", "bet", dice=[6]).match.scores[1]

    assert (after_a_won_bet(SIDE_BET, BONUS), after_a_won_bet(BONUS, SIDE_BET)) == (3, 2)


def test_a_house_rule_for_another_game_is_refused():
    with pytest.raises(tw.Refusal, match="is for warrior-owls, not for toy"):
        Trial(TOY, house_rules=[TIES])


@pytest.mark.parametrize("game", GAMES)
def test_every_game_conforms_under_house_rules(game):
    suited = [rule for rule in (HEAD_START, SIDE_BET, TIES, BONUS) if game in rule.games or not rule.games]
    assert check_game(game, 2, options={"round-limit": 4}, house_rules=suited, matches=1) > 0


@pytest.mark.parametrize("game", GAMES)
def test_every_game_goes_through_the_four_main_hooks(game):
    called = set()

    def spy(name):
        def wrapper():
            called.add(name)
            return (yield)

        return staticmethod(tw.hook(wrapper=True, specname=name)(wrapper))

    main_hooks = {"setup", "turn_phases", "combat", "scoring"}
    rule = tw.HouseRule(name="spy", summary="", hooks=type("Spy", (), {name: spy(name) for name in main_hooks}))
    for seed in range(20):
        match = Trial(game, house_rules=[rule], seed=seed).match
        while match.outcome is None and called != main_hooks:
            match.play(match.chance.pick(match.moves))
    assert called == main_hooks


def test_installed_house_rules_are_listed_and_named_in_the_record(cli, tmp_path):
    add_plugin(add_plugin(cli, "side-bet"), "head-start")
    assert [rule["name"] for rule in cli.json("games")["house_rules"]] == ["head-start", "side-bet"]
    rules = ["--house-rule", "side-bet", "--house-rule", "head-start"]
    shown = cli.json("new", "tree-hunters", "--seat", "bot:random", "--seat", "bot:random", *rules)
    cli("export", shown["match"], "--output", tmp_path / "match.json")
    text = (tmp_path / "match.json").read_text()
    assert '[{"name": "side-bet", "version": 1}, {"name": "head-start", "version": 1}]' in text
    assert "Verified" in cli("verify", tmp_path / "match.json")
    assert "no house rule 'side-bet'" in cli.refused("verify", tmp_path / "match.json", env={"PYTHONPATH": ""})
