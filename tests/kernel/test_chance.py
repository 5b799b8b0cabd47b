import hashlib
import hmac
from collections import Counter
from random import Random

import pytest

from turnwright.core.chance import FastChance, KeyedChance


def test_a_keyed_die_follows_the_documented_formula():
    hashes = [hmac.new(b"secret", f"chance:{n}".encode(), hashlib.sha256).hexdigest() for n in range(20)]
    assert KeyedChance("secret").dice(20) == tuple(int(text, 16) % 6 + 1 for text in hashes)


@pytest.mark.parametrize("chance", [KeyedChance("fair"), FastChance(Random(1))])
def test_dice_and_shuffles_are_even(chance):
    for counts in (Counter(chance.dice(6000)), Counter(tuple(chance.shuffled("abc")) for _ in range(6000))):
        assert len(counts) == 6
        assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # Chi-squared at 0.1%.
