"""A slow, obvious model of a season, written from the manual, and what it takes to compare the product with it.

`records`, `league`, `formulas`, `standings`, `ratings` and `endings` are the model, and share no code with the product.
`machine` chooses steps, `driver` takes each step in both, `comparison` compares them, and `chance` makes up rules
and results. A remark that starts with "Unwritten" marks a case that the manual leaves open,
where the model follows the product.
"""

import pytest

pytest.register_assert_rewrite("tests.league.model.comparison", "tests.league.model.driver")
