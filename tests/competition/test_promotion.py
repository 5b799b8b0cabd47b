import pytest

from turnwright_web.competition import Standing, TieAtLine, next_divisions


def table(players, ranks=None):
    blank = Standing(*[0] * len(Standing._fields))
    ranks = ranks or range(1, len(players) + 1)
    return [blank._replace(player=player, rank=rank) for player, rank in zip(players, ranks, strict=True)]


def after(tables, tiers=None, **rules):
    placed = next_divisions(dict(enumerate(tables)), dict(enumerate(tiers or range(len(tables)))), **rules)
    return ["".join(sorted(one for one in placed if placed[one] == index)) for index in range(len(tables))]


def test_the_top_go_up_and_the_bottom_go_down_except_at_the_ends():
    assert after([table("abc"), table("def"), table("ghi")], up=1, down=1) == ["abd", "ceg", "fhi"]


def test_a_pyramid_keeps_its_sizes():
    tables = [table("abcd"), table("efgh"), table("ijkl")]
    assert after(tables, [1, 2, 2], up=1, down=2) == ["abei", "cfgh", "djkl"]


def test_someone_who_leaves_takes_a_place_that_goes_down_and_gives_up_one_that_goes_up():
    assert after([table("abc"), table("def")], up=1, down=1, leaving="ad") == ["bce", "f"]


def test_nobody_goes_up_without_a_rank():
    assert after([table("ab"), table("cde", [1, None, None])], up=2, down=0) == ["abc", "de"]


def test_a_tie_across_a_line_must_be_decided():
    tables = [table("abcd", [1, 2, 2, 2]), table("ef")]
    for undecided in "", "b", "bcd":
        with pytest.raises(TieAtLine) as tie:
            after(tables, up=1, down=1, preferred=undecided)
        assert (sorted(tie.value.players), tie.value.places) == (["b", "c", "d"], 2)
    assert after(tables, up=1, down=1, preferred="cd") == ["acde", "bf"]


def test_a_tie_away_from_the_lines_decides_nothing():
    assert after([table("abc", [1, 1, 3]), table("def", [1, 2, 2])], up=1, down=1) == ["abd", "cef"]


def test_one_tie_across_both_lines_can_be_decided():
    tables = [table("ab"), table("cde", [1, 1, 1]), table("fg")]
    with pytest.raises(TieAtLine):
        after(tables, up=1, down=1, preferred="e")
    assert after(tables, up=1, down=1, preferred="e", passed_over="c") == ["ae", "bdf", "cg"]
