"""Printing the ratings, and an organiser's link."""

from turnwright.cli.output import emit, say, table, warn
from turnwright.host import NotFound
from turnwright_web.common import names
from turnwright_web.common.address import caution, site_url

from ..services import accounts, games, ratings


def show_ratings(typed: str, model: str, as_json: bool) -> None:
    game, model = games.identify(typed) if typed else ratings.OVERALL, model.strip().lower()
    titles = games.titles()
    if game and game not in titles and games.plugin(game) is None:
        raise NotFound(f"The league has no results of {game!r}.{names.suggestion(game, games.choices())}")
    rows = ratings.table(game, model)
    if as_json:
        emit({"ratings": [{"player": row.player.name, "rating": row.rating, "played": row.played} for row in rows]})
    elif rows:
        cells = [[row.rank, row.player, f"{row.rating:.2f}", row.played] for row in rows]
        heading = {"elo": "Elo", "openskill": "OpenSkill"}[model]
        table(["#", "Player", heading, "Played"], cells, titles.get(game, "All games"))
    else:
        say("Nobody has a rating yet. It takes one result between two league players.")


def show_organiser_link(name: str, as_json: bool) -> None:
    link = site_url() + accounts.organiser_link(name)
    if caution(link):
        warn(caution(link))
    if as_json:
        emit({"link": link})
    else:
        say(f"While `turnwright serve` runs, {name.strip()} can open this link to set a password:\n{link}")
        say(f"It works once, within {accounts.LINK_LIFE.days} days.")
