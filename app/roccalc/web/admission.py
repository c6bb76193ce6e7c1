"""Lets each request compute in the lane for its cost, which bounds a worker's memory.

Every request starts as a small one, and moves up when it learns that it is not.
"""

import gc
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from flask import Flask, Response, current_app, g, request

from roccalc import effort, limits
from roccalc.errors import Problem, Refusal
from roccalc.web import incoming
from roccalc.web.cost import Cost, Work
from roccalc.web.form_parser import MULTIPART
from roccalc.web.lanes import Lane
from roccalc.web.room import Claim, Room

BUSY = Problem("busy")
RETRY_SECONDS = 5
# In the WSGI environment: a Problem that the gateway has found, and wants put into words.
REFUSED = "roccalc.refused"

SMALL = Cost(seconds=0.3, memory=20 * limits.MEGABYTE)
MEDIUM = Cost(seconds=2, memory=128 * limits.MEGABYTE)
INCOMING_BYTES = 256 * limits.MEGABYTE
# Of the memory that a step takes at its peak, what the next step still needs.
SHARE_KEPT = 0.25


@dataclass(frozen=True)
class Admission:
    small: Lane = field(default_factory=partial(Lane, places=4, most=SMALL, patience=None))
    medium: Lane = field(default_factory=partial(Lane, places=2, most=MEDIUM, patience=60))
    large: Lane = field(default_factory=partial(Lane, places=1, most=None, patience=20))
    # For bodies, and for what a request has read of them when it has to move up.
    room: Room = field(default_factory=lambda: Room(INCOMING_BYTES))

    def lane_for(self, cost: Cost) -> Lane:
        return next(lane for lane in (self.small, self.medium, self.large) if lane.takes(cost))


@dataclass
class Ticket:
    """One request's way through the lanes."""

    admission: Admission
    work: Work = field(default_factory=Work)
    lane: Lane | None = None
    is_turned_away: bool = False
    has_done_much: bool = False

    def expect(self, what: str, size: float) -> None:
        held = self.work.cost.memory * SHARE_KEPT
        self.work.add(what, size)
        cost = self.work.cost
        lane = self.admission.lane_for(cost)
        if lane is not self.lane and not self.is_turned_away:
            self.leave()
            self.is_turned_away = not self._enter(lane, cost, round(held))
        # Every time, as some callers pass over a refusal and try another way.
        if self.is_turned_away:
            raise Refusal(BUSY)

    def step_aside(self) -> None:
        """A store that is locked must not hold up the pages. Larger jobs keep their memory."""
        if self.lane is self.admission.small:
            self.leave()

    def leave(self) -> None:
        if self.lane:
            self.lane.leave()
            self.lane = None

    def finish(self) -> None:
        if self.has_done_much:
            # Template macros and tracebacks form cycles, which would hold the data for long.
            gc.collect()
        self.leave()

    def _enter(self, lane: Lane, cost: Cost, held: int) -> bool:
        with Claim(self.admission.room) as claim:
            may_wait = lane is self.admission.small or claim.grow_to(held)
            has_entered = lane.enter(cost) if may_wait else lane.try_to_enter()
        if not has_entered:  # a crowd that gives up at once must take turns to be told so
            lane = self.admission.small
            lane.enter(Cost(0, 0))
        self.lane = lane
        self.has_done_much |= lane is not self.admission.small
        return has_entered


def install(app: Flask) -> None:
    app.extensions["admission"] = Admission()
    app.before_request(_admit)
    app.after_request(_say_when_to_retry)
    app.teardown_request(_finish)


def _admit() -> None:
    g.ticket = ticket = Ticket(current_app.extensions["admission"])
    g.admitted = stack = ExitStack()
    stack.callback(ticket.finish)
    stack.enter_context(effort.heard_by(ticket))
    if problem := request.environ.get(REFUSED):
        ticket.is_turned_away = problem is BUSY
        raise Refusal(problem)
    ticket.expect(*_body())


def _body() -> tuple[str, int]:
    """Whatever is not a form is read as JSON."""
    encodings = {MULTIPART: "multipart", incoming.URLENCODED: "urlencoded"}
    return encodings.get(request.mimetype, "json"), request.content_length or 0


def _say_when_to_retry(response: Response) -> Response:
    """Whichever view has put the refusal into words."""
    if "ticket" in g and g.ticket.is_turned_away:
        response.status_code = 503
        response.headers["Retry-After"] = str(RETRY_SECONDS)
        if request.method == "GET":  # a browser then opens the link or embed again by itself
            response.headers["Refresh"] = str(RETRY_SECONDS)
    return response


def _finish(_: BaseException | None) -> None:
    g.pop("admitted", ExitStack()).close()
