"""The package beside a user's own files."""

from tests.support import DIRECT, running_site

OWN_MODULES = ("app", "limits", "settings", "flask", "signal")


def test_the_server_imports_nothing_from_the_working_directory(tmp_path):
    for name in OWN_MODULES:
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    with running_site(tmp_path) as (address, _):
        assert DIRECT.open(f"{address}/en/roc-auc/").status == 200
    assert not (tmp_path / "imported").exists()
