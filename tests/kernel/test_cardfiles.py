from typing import Annotated, Literal

import pytest
from pydantic import Field

import turnwright as tw
from tests.support.toy import toy_with
from turnwright.core.content import parse_content
from turnwright.core.records import digest
from turnwright.kit.cardfiles import card_file_text, parse_card_file, read_text_file, stock_data
from turnwright.kit.text import decode


class Heal(tw.Fields):
    effect: Literal["heal"]
    amount: int = Field(ge=1, le=5)


class Fly(tw.Fields):
    effect: Literal["fly"]


class Unit(tw.Entry):
    name: str
    cost: int = Field(ge=0, le=20)
    needs: dict[str, int] = {}
    ability: Annotated[Heal | Fly, Field(discriminator="effect")] | None = None


class Cards(tw.Content):
    units: dict[str, Unit]


STOCK = {
    "units": {
        "horse": {"name": "Horse", "cost": 2, "origin": "published", "needs": {"hay": 1}},
        "medic": {"name": "Medic", "cost": 3, "ability": {"effect": "heal", "amount": 2}},
    }
}
GAME = toy_with(content=lambda: parse_content(Cards, STOCK, "stock"))


def units(text):
    return parse_card_file(GAME, text, "mine.toml")["units"]


def test_a_set_lists_only_what_it_changes_and_a_changed_entry_is_house_content():
    changed = units("[units.horse]\ncost = 5")
    assert changed["horse"] == {**stock_data(GAME)["units"]["horse"], "cost": 5, "origin": "house"}
    assert changed["medic"]["cost"] == 3


def test_an_effect_keeps_its_parameters_until_another_effect_is_named():
    assert units("units.medic.ability.amount = 4")["medic"]["ability"] == {"effect": "heal", "amount": 4}
    assert units("units.medic.ability.effect = 'fly'")["medic"]["ability"] == {"effect": "fly"}


@pytest.mark.parametrize(
    "text",
    [
        "game = 'toy'",
        "[units.horse]\nremove = true\n[units.mule]\nname = 'Mule'\ncost = 1",
        "[units.medic]\nreplace = true\nname = 'Medic'\ncost = 3",
        "[units.horse]\nreplace = true\nname = 'Horse'\ncost = 2\nneeds = {oats = 1}",
    ],
)
def test_writing_a_set_and_reading_it_back_gives_the_same_hash(text):
    data = parse_card_file(GAME, text, "mine.toml")
    assert digest(parse_card_file(GAME, card_file_text(GAME, data), "again")) == digest(data)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[units.horse]\ncots = 1", "mine.toml: units.horse.cots: there is no such key"),
        ("[units.horse]\ncost = -1", "mine.toml: units.horse.cost: use 0 or more"),
        ("[units.horse]\ncost = true", "units.horse.cost: write a whole number"),
        ("units.medic.ability.amount = 9", "units.medic.ability.amount: use \\d or less"),
        ("\n", "is empty"),
        ("[units.horse]\ncost = nan", "mine.toml"),
        ("[units.horse]\nname = 2026-01-01\ncost = 2026-01-01", "units.horse.cost"),
        ("units.medic.ability.effect = 'swim'", "units.medic.ability: .*'swim'.*'heal', 'fly'"),
        ("[unit.horse]\ncost = 1", "Did you mean units"),
        ("[units.hrose]\ncost = 1", "(?s)units.hrose.name: .*Did you mean horse"),
        ("[units.'My Horse']\ncost = 1", "lower-case"),
        ("[units.mule]\nremove = true", "no entry 'mule'"),
        ("units = 3", "write each entry as a table"),
        ("game = 'chess'", "for chess, not for toy"),
        ("[units.horse\ncost = 1", "not valid TOML.*line 1"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested"),
        ("[units.horse]\ncost = " + "9" * 5000, "mine.toml"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_card_file_is_refused_with_the_file_the_entry_and_the_reason(text, message):
    with pytest.raises(tw.Refusal, match=message):
        units(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it_reads_the_same(encoding, line_end):
    raw = f"[units.horse]{line_end}name = “Pégase”{line_end}".encode(encoding)
    assert units(decode(raw).text)["horse"]["name"] == "Pégase"


def test_the_games_case_and_the_form_of_an_accent_do_not_matter():
    assert units('game = "TOY"\n[units.horse]\nname = "Pe\u0301gase"')["horse"]["name"] == "Pégase"


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "big.toml").write_text("#" * 1_000_001)
    with pytest.raises(tw.Refusal, match="limit of 1 MB"):
        read_text_file(tmp_path / "big.toml")
