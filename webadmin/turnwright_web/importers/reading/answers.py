"""Other ways to read a sheet's columns, to be tried when it isn't clear."""

import re
from collections.abc import Iterator
from itertools import pairwise

from turnwright_web.common.names import key_of

from . import values
from .columns import Field
from .mapping import DECIDING, Mapping
from .plays import Answer
from .unheaded import outsiders


def possible_answers(mapping: Mapping) -> Iterator[Answer]:
    """Likeliest first. Most won't work, so each must be tried before it is offered."""
    unsettled = [f for f in mapping.table.fields if f.counts and mapping.role_of(f) in ("ignore", *DECIDING)]
    texts = [field for field in unsettled if field.holds == "text"]
    numbers = [field for field in unsettled if field.holds == "numbers" and field.heading.kind != "id"]
    paired = [field for field in unsettled if field.holds == "pairs"]
    players = mapping.roles["player"]
    for seat in (field for field in numbers if field.title.lower() == "seat"):
        yield {"layout": "row-per-player", **_answer(player=[seat])}
    if mapping.layout == "column-per-player":
        unused = [field for field in numbers if mapping.role_of(field) == "ignore" and not field.heading.kind]
        yield _answer(score=unused) if len(unused) > 1 else {}
        yield _answer(score=mapping.roles["score"]) if len(mapping.roles["score"]) > 1 else {}
        yield from (_answer(player=[field]) for field in texts[:4])
        return
    if not players:
        yield from (_answer(player=[field]) for field in texts[:4])
        return
    if mapping.layout == "row-per-player":
        if not mapping.roles["id"] and not mapping.roles["date"]:
            yield from (_answer(id=[field]) for field in (texts + numbers)[:4])
        yield from (_answer(place=[field]) for field in numbers if field.heading.kind in ("place", "outcome"))
        yield from (_answer(won=[field]) for field in unsettled if field.share(values.verdict) > 0.9)
        yield from (_answer(score=[f]) for f in sorted(numbers, key=lambda f: f.heading.kind != "score")[:6])
        yield _answer(player=players)
        return
    odd = outsiders(players) if mapping.table.header_row is None else []
    if odd and odd[0].index < players[1].index:
        yield _answer(game=odd[:1], player=[field for field in players if field not in odd])
    if len(players) > 2 and mapping.table.header_row is None:
        yield {"layout": "row-per-game", **_answer(player=players[:-1], winner=players[-1:])}
    names = [field for field in players if field not in odd and field.share(values.verdict) < 0.9] or players
    titles = {key_of(field.title) for field in players}
    labels = [field for field in texts if field.keys & titles]
    others = [field for field in texts if any(field.keys & player.keys for player in names)]
    everyone = sorted((players if len(players) == 4 else names) + others, key=lambda field: field.index)
    verdicts = [field for field in (*unsettled, *players) if field.share(values.verdict) >= 0.8 and field not in names]
    seatings = [{"player": names}] if names != players else [{}]
    if len(players) == 2 and players[0].heading.marker in ("black", "2", "b"):
        seatings.insert(0, {"player": players[::-1]})
    if len(everyone) in (4, 6):
        half = len(everyone) // 2
        seatings.insert(0, {"side1": everyone[:half], "side2": everyone[half:]})
    for seating in seatings:
        results = [{"outcome": paired}] if len(paired) > 1 and re.search(r"\d", paired[1].title or "1") else []
        results += [{"outcome": [field]} for field in paired[:3]]
        results += [{"score": list(both)} for both in list(pairwise(numbers))[:4]]
        results += [{"outcome": [field]} for field in verdicts[:2]]
        results += [{"score": numbers}] if len(numbers) == len(names) else []
        results += [{"winner": [field]} for field in (labels + others + numbers)[:3]]
        yield from ({"layout": "row-per-game", **_answer(**seating, **result)} for result in results)
        if not (paired or verdicts or labels or numbers[1:] or players[0].heading.marker in ("home", "away")):
            yield {"layout": "finishing-order", **_answer(**seating)}
    yield _answer(player=players)
    if mapping.layout != "finishing-order" or not (paired or verdicts):
        yield _answer(ignore=[field for field in unsettled if mapping.role_of(field) == "ignore"])


def _answer(**roles: list[Field]) -> Answer:
    return {"columns": {role: [field.reference for field in fields] for role, fields in roles.items()}}
