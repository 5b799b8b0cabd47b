import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import turnwright as tw
from tests.support.toy import TOY
from turnwright.core import records
from turnwright.core.records import digest
from turnwright.core.rules import Rules
from turnwright.referee.referee import Referee
from turnwright.referee.verify import read_record, record_text, verify_record


def fresh_record():
    referee = Referee.start(Rules(TOY, 2, {"target": 99}), [None, None], 3)
    referee.command(0, "do step roll roll end")
    referee.resign(1)
    return json.loads(record_text(records.record_of(referee.header, ["Zoë", "Bo"], referee.appended, referee.seed)))


@pytest.fixture
def record(install):
    return fresh_record()


def rechained(record):
    """As a forger who has read the format would leave it."""
    previous = digest(record["header"])
    for entry in record["entries"]:
        previous = entry["hash"] = records.entry_hash(entry, previous)
    return record


@pytest.mark.parametrize("forge", [lambda record: record, rechained])
def test_a_changed_die_is_named(record, forge):
    die = record["entries"][3]["chance"][0]
    die[0] = die[0] % 6 + 1
    with pytest.raises(tw.Refusal, match=r"Version 3 .* die or draw 1 "):
        verify_record(forge(record))


@pytest.mark.parametrize("forge", [lambda record: record, rechained])
@pytest.mark.parametrize("move", ["roll", "fly"])
def test_a_changed_move_is_named(record, forge, move):
    record["entries"][1]["move"] = move
    with pytest.raises(tw.Refusal, match="Version 1 "):
        verify_record(forge(record))


def test_a_forged_result_does_not_follow_from_the_moves(record):
    for result in (record["result"], record["entries"][-1]["result"]):
        result["seats"].reverse()
    with pytest.raises(tw.Refusal, match=r"Version 5 .* another result"):
        verify_record(rechained(record))


@pytest.mark.parametrize(
    ("alter", "message"),
    [
        (lambda record: record.update(seed="4"), "seed was altered"),
        (lambda record: record["header"]["options"].update(target=98), "header"),
        (lambda record: record["header"].update(format=2), "Upgrade"),
        (lambda record: record["entries"].pop(2), "Version 2 is missing"),
        (lambda record: record["entries"].pop(), "cut short after version 4"),
        (lambda record: record["entries"][2]["events"].clear(), "Version 2 .* altered"),
        (lambda record: record["result"]["seats"].reverse(), "result was altered"),
        (lambda record: record["players"].pop(), "don't agree"),
    ],
)
def test_other_alterations_are_named(record, alter, message):
    alter(record)
    with pytest.raises(tw.Refusal, match=message):
        verify_record(record)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_record_as_an_editor_saves_it_still_verifies(record, tmp_path, encoding):
    text = json.dumps(record, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "match.json").write_bytes(text.encode(encoding))
    assert read_record(tmp_path / "match.json") == record


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "cut short"), ('{"header": {', "line 1"), ("[]", "not a match record"), ("[" * 100_000, "nested")],
    ids=["empty", "truncated", "list", "deep"],
)
def test_a_file_that_is_no_record_is_refused(tmp_path, text, message):
    (tmp_path / "match.json").write_text(text)
    with pytest.raises(tw.Refusal, match=message):
        read_record(tmp_path / "match.json")


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=300)
@given(st.data(), st.sampled_from([None, -1, 10**30, 1.5, "x", [], {}, [[]], True]), st.booleans())
def test_no_damage_to_a_record_gives_a_traceback(install, data, junk, forged):
    record = fresh_record()
    holder, key = data.draw(st.sampled_from(list(places({name: record[name] for name in ("header", "entries")}))[1:]))
    holder[key] = junk
    if forged and all(isinstance(entry, dict) for entry in record["entries"]):
        rechained(record)
    try:
        verify_record(record)
    except tw.Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert forged or record == fresh_record()
