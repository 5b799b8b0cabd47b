"""Options that name entries of a card set: declaring, listing and comparing them."""

from dataclasses import replace

import pytest

from turnwright import Option, Refusal, lab
from turnwright.core import plugins
from turnwright.core.errors import GameFault
from turnwright.kit.cardfiles import card_file_text, stock_data
from turnwright.testing.contract import check_declaration


def with_copy(game, section, original, **changes):
    cards = stock_data(plugins.find_game(game))
    cards[section]["far-shore"] = {**cards[section][original], **changes}
    return cards


def played(plan, option):
    return [plan.rules(card_set).options[option] for card_set in (0, 1)]


@pytest.mark.parametrize("spelling", ["far-shore", "Far Shore"])
def test_the_set_that_lacks_a_map_plays_the_default_at_the_table_that_the_map_needs(spelling):
    cards, options = with_copy("warcraft", "maps", "triad", standard=False), {"map": spelling}
    assert played(lab.make_plan("warcraft", 1, options=options, compare=cards), "map") == ["triad", "far-shore"]
    stock = stock_data(plugins.find_game("warcraft"))
    plan = lab.make_plan("warcraft", 1, options=options, cards=cards, compare=stock)
    assert played(plan, "map") == ["far-shore", "triad"]


def test_a_set_that_lacks_the_default_too_plays_its_first_entry():
    cards = with_copy("warrior-owls", "trees", "oak")
    before = {**cards, "trees": {"elm": cards["trees"]["oak"]}}
    plan = lab.make_plan("warrior-owls", 1, options={"tree": "far-shore"}, cards=before, compare=cards)
    assert played(plan, "tree") == ["elm", "far-shore"]


@pytest.mark.parametrize(
    ("name", "reason"), [("far-shor", "no map 'far-shor'.*far-shore"), ("far-shore", "is for 3 players, not 2")]
)
def test_a_refusal_speaks_of_the_compared_set(name, reason):
    cards = with_copy("warcraft", "maps", "triad", standard=False)
    with pytest.raises(Refusal, match=reason):
        lab.make_plan("warcraft", 1, ["bot:random"] * 2, options={"map": name}, compare=cards)


def test_the_command_line_lists_a_new_character_and_reports_on_it(cli, tmp_path):
    cards = with_copy("homestead", "characters", "billy", name="Calamity")
    (file := tmp_path / "mine.toml").write_text(card_file_text(plugins.find_game("homestead"), cards))
    assert "far-shore" in cli("rules", "homestead", "--cards", file)
    listed = {game["id"]: game["options"] for game in cli.json("games")["games"]}
    assert "billy" in listed["homestead"]["characters"]["entries"]
    flags = ("--games", 2, "--seed", 1, "--compare", file.name, "--option", "characters=calamity,earp")
    text = cli("simulate", "homestead", *flags, cwd=tmp_path)
    assert "Calamity wins" in text and "far-shore,earp with mine.toml" in " ".join(text.split())
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"section": "map"}, "names the section 'map', but the cards' sections are: .*maps"),
        ({"section": "units"}, "accepts no entry of units"),
        ({"default": "moon"}, "defaults to 'moon', which isn't in maps"),
        ({"default": 3}, "Give it text as its default"),
        ({"section": "", "per_seat": True}, "but no section"),
    ],
)
def test_check_catches_a_wrongly_declared_section(changes, problem):
    game = plugins.find_game("warcraft")
    options = [replace(option, **changes) if option.name == "map" else option for option in game.options]
    with pytest.raises(GameFault, match=problem):
        check_declaration(replace(game, options=options))


def test_check_catches_a_game_that_accepts_or_crashes_on_an_unknown_id():
    game = replace(plugins.find_game("duel"), options=[Option("hero", "ash", "Who leads.", section="characters")])
    with pytest.raises(GameFault, match="accepts an id that isn't in characters"):
        check_declaration(game)
    with pytest.raises(GameFault, match=r"prepare\(\) raised KeyError"):
        check_declaration(replace(game, prepare=lambda options, seats, cards: cards.characters[options["hero"]]))


@pytest.mark.parametrize("game", ["warcraft", "homestead", "vankor-wars", "warrior-owls"])
def test_the_bundled_games_declare_their_sections_rightly(game):
    check_declaration(plugins.find_game(game))
