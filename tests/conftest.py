import os

import pytest
from hypothesis import HealthCheck, settings

from roccalc.settings import Settings
from roccalc.web import create_app

# Seeded and quick by default; `--hypothesis-profile=thorough` searches afresh and for longer.
UNTIMED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=120, derandomize=True, **UNTIMED)
settings.register_profile("thorough", max_examples=5_000, derandomize=False, **UNTIMED)
settings.load_profile("quick")

pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True, scope="session")
def _without_the_operators_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in Settings.model_fields:
            patch.delenv(f"ROCCALC_{name.upper()}", raising=False)
        yield


@pytest.fixture
def database_file(tmp_path):
    return tmp_path / "store" / "roccalc.db"


@pytest.fixture
def make_client(database_file):
    def make(**chosen):
        chosen.setdefault("database_url", f"sqlite:///{database_file}")
        app = create_app(Settings(**chosen))
        app.testing = True
        return app.test_client()

    return make


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture(scope="session")
def need():
    """Skips a test whose outside program is absent, but never in CI."""

    def require(thing, reason):
        if not thing:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
        return thing

    return require
