"""The forms that are built from a game's content models."""

import html

import pytest
from django.urls import reverse

from tests.cards.helpers import inputs
from turnwright.core import plugins
from turnwright.core.records import digest
from turnwright.kit.cardfiles import stock_data
from turnwright_web.cards import schema
from turnwright_web.cards.forms.entries import EntryForm, suggested_ids
from turnwright_web.cards.services import sets


class Form:
    """An entry's page, in an organiser's hands."""

    def __init__(self, client, card_set, name=None, query=""):
        args = [card_set.pk, "charms", *filter(None, [name])]
        self.url = reverse("admin:cards_entry" if name else "admin:cards_new_entry", args=args)
        self.client, self.card_set, self.page = client, card_set, client.get(self.url + query).text

    def send(self, changes, **buttons):
        """True if it was saved."""
        typed = {f"entry-{name}": value for name, value in changes.items()}
        response = self.client.post(self.url, {**inputs(self.page), **typed, **buttons})
        self.page = response.text
        self.card_set.refresh_from_db()
        return response.status_code == 302

    def says(self, text):
        return text in html.unescape(self.page)


@pytest.mark.parametrize("game", [game for game, _ in plugins.games() if game.content], ids=lambda game: game.id)
def test_every_entry_of_every_game_has_a_real_form_that_gives_it_back(game):
    stock = stock_data(game)
    for name, section in schema.sections(game).items():
        for key, entry in stock[name].items():
            page = str(EntryForm(section.value, key, initial={"entry": entry}).group)
            assert "only in a card file" not in page and "`" not in page
            assert len(inputs(page)) < 1000, "Django refuses a form with more fields"
            form = EntryForm(section.value, key, data=inputs(page), initial={"entry": None})
            assert form.is_valid()
            assert {**form.cleaned_data["entry"], "origin": entry["origin"]} == entry


@pytest.mark.parametrize("name", ["acorn", "bell"])
def test_saving_without_typing_changes_nothing(admin_client, draft, name):
    before = draft.digest
    assert Form(admin_client, draft, name).send({})
    assert draft.digest == before


def test_each_kind_of_field_can_be_changed(admin_client, draft):
    typed = {
        "value": " 7 ",
        "rare": "on",
        "weight": "2.5",
        "limit-choice": "0",
        "limit-0-item": "4",
        "reach-choice": "1",
        "faces": "6 5,4",
    }
    assert Form(admin_client, draft, "acorn").send(
        {**typed, "art": " a \r\n\r\nb", "home-choice": "0", "home-0-item-x": "−3"}
    )
    acorn = draft.data["charms"]["acorn"]
    wanted = {"value": 7, "rare": True, "weight": 2.5, "limit": 4, "reach": "all", "faces": [6, 5, 4]}
    assert acorn == {**acorn, **wanted, "art": [" a", "b"], "home": {"x": -3, "suit": "cups"}}


def test_a_changed_entry_is_house_content_until_it_is_changed_back(admin_client, draft):
    for value, origin in (("2", "house"), ("1", "published")):
        Form(admin_client, draft, "acorn").send({"value": value})
        assert draft.data["charms"]["acorn"]["origin"] == origin


def test_rows_are_added_moved_and_removed_without_losing_what_was_typed(admin_client, draft):
    form = Form(admin_client, draft, "bell")
    assert not form.send({"value": "9"}, rows="add entry-path")
    assert not form.says('value="add entry-path"'), "three is the most"
    form.send({"path-2-item-x": "7"}, rows="raise entry-path-2")
    form.send({}, rows="remove entry-path-0")
    form.send({}, rows="remove entry-cost-1")
    form.send({}, rows="add entry-cost")
    assert draft.data["charms"]["bell"]["value"] == 2
    assert form.send({"cost-1-name": "stone", "cost-1-value": "5"})
    bell = draft.data["charms"]["bell"]
    assert (bell["value"], [spot["x"] for spot in bell["path"]], bell["cost"]) == (9, [7, 2], {"gold": 2, "stone": 5})


def test_an_effect_that_holds_effects_can_be_built_step_by_step(admin_client, draft):
    form = Form(admin_client, draft, "acorn")
    assert not form.send({"power-choice": "0", "power-0-item-then-choice": "1"})
    assert form.send({"power-0-item-then-1-item-points": "4"})
    assert draft.data["charms"]["acorn"]["power"] == {"effect": "twice", "then": {"effect": "gain", "points": 4}}


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("value", "10", "Use 9 or less."),
        ("value", "two", "Enter a number."),
        ("value", "1.5", "Write a whole number."),
        ("value", "9" * 5000, "Ensure that there are no more than 40 digits in total."),
        ("value", "", "Fill this in."),
        ("weight", "nan", "Enter a number."),
        ("faces", "1, x", "Enter a number."),
        ("faces", "1, 2.5", "Write a whole number."),
        ("path-1-item-x", "", "Fill this in."),
        ("cost-0-value", "-1", "Use 0 or more."),
        ("cost-0-name", "", "Fill this in."),
        ("power-0-item-then-0-item-then-1-item-points", "0", "Use 1 or more."),
        ("needs", "crown", "There is no charm 'crown'."),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_value_is_refused_beside_its_field_and_kept(admin_client, draft, field, typed, message):
    before, form = draft.digest, Form(admin_client, draft, "bell")
    assert not form.send({field: typed, "text": "Kept"})
    assert form.says(f'id="id_entry-{field}_error"><li>{message}</li>') and form.says("Nothing was saved")
    assert (inputs(form.page)[f"entry-{field}"], inputs(form.page)["entry-text"]) == (typed, "Kept")
    assert draft.digest == before


def test_a_name_listed_twice_is_refused(admin_client, draft):
    form = Form(admin_client, draft, "bell")
    assert not form.send({"cost-1-name": "gold"})
    assert form.says("gold is listed twice")


def test_a_form_that_was_tampered_with_is_refused_without_an_error(admin_client, draft):
    form = Form(admin_client, draft, "bell")
    assert not form.send(
        {
            "path-TOTAL_FORMS": "999999",
            "power-choice": "-1",
            "extra": "[" * 99_999,
            "grid-TOTAL_FORMS": "x",
            "home-choice": "9" * 30,
        }
    )
    assert form.says("Nothing was saved")


def test_an_entry_is_added_from_nothing_or_from_a_copy(admin_client, draft):
    assert Form(admin_client, draft).send({"value": "3"}, id="Iron Gate")
    assert Form(admin_client, draft, query="?copy=bell").send({}, id="chime")
    charms = draft.data["charms"]
    assert (charms["iron-gate"]["value"], charms["chime"]) == (3, charms["bell"])


@pytest.mark.parametrize(("name", "message"), [("acorn", "already an entry"), ("", "An id is"), ("a.b", "An id is")])
def test_a_new_entry_needs_a_free_and_plain_id(admin_client, draft, name, message):
    form = Form(admin_client, draft)
    assert not form.send({"value": "3"}, id=name)
    assert form.says(message)


def test_an_entry_that_another_needs_cannot_be_removed(admin_client, draft):
    form = Form(admin_client, draft, "acorn")
    assert not form.send({}, remove="")
    assert form.says("Charms › bell › needs: there is no charm 'acorn'")
    assert Form(admin_client, draft, "bell").send({}, remove="")
    assert list(draft.data["charms"]) == ["acorn"]


def test_two_organisers_do_not_overwrite_each_other_silently(admin_client, draft):
    first, second, elsewhere = (Form(admin_client, draft, name) for name in ("acorn", "acorn", "bell"))
    assert first.send({"value": "5"}) and elsewhere.send({"value": "6"})
    assert not second.send({"value": "8"})
    assert second.says("Someone else changed acorn") and draft.data["charms"]["acorn"]["value"] == 5
    assert second.send({})
    assert [charm["value"] for charm in draft.data["charms"].values()] == [8, 6]


def test_a_plugins_text_stays_text(admin_client, draft):
    page = Form(admin_client, draft, "bell").page
    assert "<b>worth" not in page and "<hello>" not in page and "&lt;hello&gt;" in page


def test_a_field_that_names_entries_offers_their_ids():
    cards = stock_data(plugins.find_game("warcraft"))
    offered = suggested_ids(cards)
    assert (offered["piece"], offered["deck"]) == (list(cards["pieces"]), list(cards["cards"]))
    assert "name" not in offered


def test_stock_and_published_entries_can_be_read_but_not_saved(admin_client, draft):
    form = Form(admin_client, draft, "acorn")
    sets.publish(draft, by=None)
    assert not form.send({"value": "5"})
    assert form.says("Spring is published") and draft.data["charms"]["acorn"]["value"] == 1
    stock = reverse("admin:cards_stock_entry", args=["toy", "charms", "acorn"])
    assert stock in admin_client.get(reverse("admin:cards_stock", args=["toy"])).text
    for page in (admin_client.get(stock).text, admin_client.get(form.url).text):
        assert 'class="editor" disabled' in page and 'name="entry-value" value="1"' in page
    assert admin_client.post(stock).status_code == 405


@pytest.mark.parametrize(
    ("game", "section", "is_board"),
    [
        ("warcraft", "maps", True),
        ("warcraft", "scenarios", True),
        ("warcraft", "factions", True),
        ("warcraft", "units", False),
        ("homestead", "maps", True),
        ("homestead", "characters", True),
        ("homestead", "units", False),
        ("vankor-wars", "cities", True),
        ("warrior-owls", "trees", True),
    ],
)
def test_a_board_is_shown_as_its_own_picture(admin_client, game, section, is_board):
    names = stock_data(plugins.find_game(game))[section]
    pages = [admin_client.get(reverse("admin:cards_stock_entry", args=[game, section, name])).text for name in names]
    pictures = {page.partition('<svg class="board"')[2].partition("</section>")[0] for page in pages} - {""}
    assert len(pictures) == (len(names) if is_board else 0)


def test_a_draft_and_a_published_set_show_their_own_board(admin_client):
    def picture(route, owner):
        page = admin_client.get(reverse(route, args=[owner, "maps", "town"])).text
        return page.partition('<svg class="board"')[2].partition("</svg>")[0]

    draft = sets.draft("homestead", "Short", by=None)
    town = draft.data["maps"]["town"]
    draft = sets.put_entry(draft, "maps", "town", {**town, "rows": ["1.o.o.2"]}, by=None, was=digest(town))
    drafted = picture("admin:cards_entry", draft.pk)
    assert 0 < drafted.count("<polygon") < picture("admin:cards_stock_entry", "homestead").count("<polygon")
    sets.publish(draft, by=None)
    assert picture("admin:cards_entry", draft.pk) == drafted
