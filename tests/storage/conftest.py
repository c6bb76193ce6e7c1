import os
import uuid

import pytest
import sqlalchemy as sa


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, database_file, need):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield f"sqlite:///{database_file}"
        return
    server = need(
        os.environ.get("ROCCALC_TEST_POSTGRES_URL"), "ROCCALC_TEST_POSTGRES_URL is not set"
    )
    name = f"test_{uuid.uuid4().hex}"
    engine = sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield engine.url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
