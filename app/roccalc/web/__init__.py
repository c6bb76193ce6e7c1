"""The Flask application: the only layer that sees a request."""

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
    held_files,
    incoming,
    links,
    pages,
    search_engines,
    services,
    streaming,
)

TEXT_TYPES = (
    *("text/html", "text/css", "text/csv", "text/javascript", "text/plain", "text/xml"),
    *("application/javascript", "application/json", "application/xml", "image/svg+xml", "font/ttf"),
)


def create_app(settings: Settings | None = None) -> Flask:
    app = errors.DiscreetFlask(__name__, static_folder=None, template_folder=None)
    services.install(app, settings or Settings())
    incoming.install(app)
    admission.install(app)
    errors.install(app)
    held_files.install(app)
    app.after_request(headers.add_headers)
    app.after_request(streaming.hand_over_stream)
    app.config["COMPRESS_STREAMS"] = False  # the gateway compresses those
    app.config["COMPRESS_MIMETYPES"] = TEXT_TYPES
    Compress(app)
    for module in (api, assets, embed, exports, feedback, links, pages, search_engines):
        app.register_blueprint(module.blueprint)
    return app
