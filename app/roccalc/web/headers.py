"""The headers that keep every reply private and safe."""

from flask import Response, request

from roccalc.web.addresses import public_origin
from roccalc.web.held_files import FILE_NEEDED

POLICY = (
    "default-src 'none'; script-src {own}; style-src {own}; img-src {own}; font-src {own}; "
    "connect-src {own}; frame-src {own}; form-action {own}; base-uri 'none'"
)
UNFRAMED_POLICY = POLICY.format(own="'self'") + "; frame-ancestors 'none'"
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
        # In a blog's sandbox, WebKit matches nothing with 'self'.
        headers["Content-Security-Policy"] = POLICY.format(own=f"'self' {public_origin()}")
    else:
        headers["Content-Security-Policy"] = UNFRAMED_POLICY
        headers["X-Frame-Options"] = "DENY"
        headers["Cross-Origin-Opener-Policy"] = "same-origin"
    if request.blueprint in OPEN_TO_ALL_ORIGINS:
        headers["Access-Control-Allow-Origin"] = "*"
        headers["Access-Control-Allow-Headers"] = "Content-Type"
        headers["Access-Control-Expose-Headers"] = f"Retry-After, {FILE_NEEDED}"
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000"

    may_hold_data = request.method == "POST" or request.query_string or request.blueprint == "links"
    if may_hold_data or request.blueprint in ("embed", "exports"):
        headers["X-Robots-Tag"] = "noindex"
    if may_hold_data:
        headers["Cache-Control"] = "no-store"
    headers.setdefault("Cache-Control", "no-cache")
    return response
