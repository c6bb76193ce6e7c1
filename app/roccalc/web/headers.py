"""The headers that keep every reply private and safe."""

from flask import Response, request

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'"
)
ALWAYS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}
# A sandboxed embed has the null origin, and the API serves any page. No cookie is at stake.
OPEN_TO_ALL_ORIGINS = ("api", "assets", "embed")


def add_headers(response: Response) -> Response:
    headers = response.headers
    headers.update(ALWAYS)
    if request.blueprint == "embed":
        headers["Content-Security-Policy"] = POLICY
    else:
        headers["Content-Security-Policy"] = f"{POLICY}; frame-ancestors 'none'"
        headers["X-Frame-Options"] = "DENY"
        headers["Cross-Origin-Opener-Policy"] = "same-origin"
    if request.blueprint in OPEN_TO_ALL_ORIGINS:
        headers["Access-Control-Allow-Origin"] = "*"
        headers["Access-Control-Allow-Headers"] = "Content-Type"
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000"

    may_hold_data = request.method == "POST" or request.query_string or request.blueprint == "links"
    if may_hold_data or request.blueprint in ("embed", "exports"):
        headers["X-Robots-Tag"] = "noindex"
    if may_hold_data:
        headers["Cache-Control"] = "no-store"
    headers.setdefault("Cache-Control", "no-cache")
    return response
