"""Plugins on a folder of their own, laid out as pip leaves them, for a command line that has it on PYTHONPATH."""

import shutil
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "fixtures/plugins"


def add_plugin(cli, name, source=None, group="turnwright.plugins"):
    """The example of that name, or a module with this source. The packaging tests use pip itself."""
    site, module = cli.home.parent / f"{cli.home.name}-site", "turnwright_" + name.replace("-", "_")
    metadata = site / f"{module}-1.0.dist-info"
    metadata.mkdir(parents=True, exist_ok=True)
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: turnwright-{name}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\n{name} = {module}\n")
    if source is not None:
        (site / f"{module}.py").write_text(source)
    else:
        shutil.copytree(EXAMPLES / name, site, dirs_exist_ok=True)
    cli.env["PYTHONPATH"] = str(site)
    return cli
