"""How often one visitor may write to the store. Addresses stay in this process's memory."""

from ipaddress import IPv6Address, ip_address, ip_network

from flask import request
from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from roccalc.errors import Problem, Refusal


class Throttle:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def spend(self, action: str, per_hour: int) -> None:
        if not self._limiter.hit(RateLimitItemPerHour(per_hour), action, _visitor()):
            raise Refusal(Problem("rate_limited"))


def _visitor() -> str:
    """One household has a whole /64 of IPv6 addresses."""
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
