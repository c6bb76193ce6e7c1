"""The Flask application: the only layer that sees a request."""

import gc

from flask import Flask
from flask_compress import Compress

from roccalc.settings import Settings
from roccalc.web import (
    admission,
    api,
    assets,
    embed,
    errors,
    exports,
    feedback,
    headers,
    incoming,
    links,
    pages,
    rendering,
    search_engines,
    services,
)


def create_app(settings: Settings | None = None) -> Flask:
    app = errors.DiscreetFlask(__name__, static_folder=None, template_folder=None)
    services.install(app, settings or Settings())
    incoming.install(app)
    admission.install(app)
    errors.install(app)
    app.after_request(headers.add_headers)
    # Static files are streamed, and some clients know gzip only.
    app.config["COMPRESS_ALGORITHM_STREAMING"] = ["br", "gzip"]
    Compress(app)
    for module in (api, assets, embed, exports, feedback, links, pages, search_engines):
        app.register_blueprint(module.blueprint)
    return app


def create_worker_app() -> Flask:
    """The app, with what its first visitors would otherwise wait for done at start."""
    app = create_app()
    rendering.compile_templates()
    # The collector would walk all of SciPy and the templates again, for 30 ms at a time.
    gc.freeze()
    return app
