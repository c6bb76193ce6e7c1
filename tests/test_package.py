"""The package beside a user's own files."""

import subprocess
import sys

from tests.support import DIRECT, running_site

LIBRARY_USE = """
import sys, roccalc
result = roccalc.roc_auc([1, 0, 1], [3, 2, 1])
result.save("roc.png")
heavy = {"flask", "sqlalchemy", "pandas", "scipy.stats", "scipy.optimize"}
print(result.auc.value, sorted(heavy & sys.modules.keys()))
"""


def plant(folder, *modules):
    for name in modules:
        (folder / f"{name}.py").write_text("open('imported', 'w')")


def test_the_server_imports_nothing_from_the_working_directory(tmp_path):
    plant(tmp_path, "app", "limits", "settings", "flask", "signal")
    with running_site(tmp_path) as (address, _):
        assert DIRECT.open(f"{address}/en/roc-auc/").status == 200
    assert not (tmp_path / "imported").exists()


def test_the_library_loads_no_server_and_none_of_a_users_modules(tmp_path):
    plant(tmp_path, "app", "limits", "settings", "data", "report", "errors")
    printed = subprocess.check_output([sys.executable, "-c", LIBRARY_USE], cwd=tmp_path, text=True)
    assert printed == "0.5 []\n"
    assert not (tmp_path / "imported").exists()
