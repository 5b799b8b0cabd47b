"""The plugins that ship with the host.

They are found last, so a copy installed with pip wins, and uninstalling that copy deletes none of the host's files.
"""

import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType


@cache
def _packages() -> dict[str, Path]:
    here = Path(__file__).parent
    pattern = "*/turnwright_*/__init__.py"
    in_checkout = here.parents[2] / "plugins"
    found = list(here.glob(pattern)) or list(in_checkout.glob(pattern))
    return {path.parent.name: path.parents[1] for path in found}


def plugins() -> dict[str, str]:
    """Each bundled plugin's name and module."""
    return {"bots": "turnwright.bots", **{folder.name: module for module, folder in _packages().items()}}


class _LastResortFinder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name.startswith("turnwright_") and name in _packages():
            return PathFinder.find_spec(name, [str(_packages()[name])])
        return None


sys.meta_path.append(_LastResortFinder)
