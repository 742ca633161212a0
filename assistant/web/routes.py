"""The page's files, one stream of displays out, and one way in for taps."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    FileResponse,
    JSONResponse,
    PlainTextResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.runtime.inbox import Explain
from assistant.web.page_state import PageState, SoundButton

LARGEST_BODY = 4096  # bytes
_BODY_TIMEOUT = 5.0  # seconds
_METER_TICK = 0.1  # seconds
_HEARTBEAT = 2.0  # seconds after which the status is sent again, so that a page can tell a hang
_LONGEST_HINT = 400  # characters
_PAGE = Path(__file__).with_name("page")
_OUR_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
}


class _Say(BaseModel):
    model_config = ConfigDict(extra="forbid")
    say: Annotated[str, Field(pattern=r"\S")]
    ticket: str


class _Explain(BaseModel):
    model_config = ConfigDict(extra="forbid")
    explain: Annotated[str, Field(pattern=r"\S", max_length=_LONGEST_HINT)]
    about: str = ""  # what the button says
    ticket: str


class _Sound(BaseModel):
    model_config = ConfigDict(extra="forbid")
    sound: SoundButton


_TAP: TypeAdapter[_Say | _Explain | _Sound] = TypeAdapter(_Say | _Explain | _Sound)


class _OwnPageOnly:
    """Refuses other sites and DNS rebinding, and adds the security headers to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and not _is_from_own_page(Headers(scope=scope)):
            app = PlainTextResponse("Only Raven's own page may ask this.", 403)
        await app(scope, receive, send_with_headers)


def _is_from_own_page(headers: Headers) -> bool:
    host = headers.get("host", "")
    return bool(_OUR_HOST.fullmatch(host)) and headers.get("origin") in (None, f"http://{host}")


class _Routes:
    def __init__(self, state: PageState) -> None:
        self._state = state
        self._changed = asyncio.Event()

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def notify() -> None:
            with suppress(RuntimeError):  # the loop has ended
                loop.call_soon_threadsafe(self._wake_streams)

        self._state.stir = notify
        yield

    def _wake_streams(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def events(self, _: Request) -> Response:
        return StreamingResponse(self._changes(), media_type="text/event-stream")

    async def _changes(self) -> AsyncIterator[str]:
        state, sent, beat = self._state, dict[str, str](), time.monotonic()
        while True:
            last = state.closed
            if time.monotonic() - beat > _HEARTBEAT:
                sent["status"], beat = "", time.monotonic()
            if state.display and state.controls:
                now = {"display": state.display, "status": json.dumps(state.controls.status())}
                for event, data in now.items():
                    if sent.get(event) != data:
                        yield f"event: {event}\ndata: {data}\n\n"
                sent = now
            if last:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _METER_TICK)

    async def beat(self, _: Request) -> Response:
        self._state.beats += 1
        return JSONResponse({"turn": self._state.turn})

    async def beats(self, _: Request) -> Response:
        """The box restarts its browser if this stops rising. There is no page before a display."""
        return PlainTextResponse(f"{self._state.beats}\n", 200 if self._state.display else 503)

    async def tap(self, request: Request) -> Response:
        # No other site can send this type without asking first, which is never granted.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            raise HTTPException(415, "A tap is JSON.")
        try:
            tap = _TAP.validate_json(await asyncio.wait_for(request.body(), _BODY_TIMEOUT))
        except (ValidationError, ClientDisconnect, TimeoutError):
            raise HTTPException(400, "That is not a tap.") from None
        if not isinstance(tap, _Sound):
            command = self._state.command_for(tap.say if isinstance(tap, _Say) else tap.about)
            item = command if isinstance(tap, _Say) else Explain(tap.explain, command)
            if not (item and self._state.tap(item, tap.ticket)):
                raise HTTPException(409, "The game has moved on.")
        elif self._state.controls:
            self._state.controls.sound(tap.sound)
            self._wake_streams()
        return Response(status_code=204)


def application(state: PageState) -> Starlette:
    routes = _Routes(state)
    app = Starlette(
        routes=[
            Route("/", lambda _: FileResponse(_PAGE / "index.html")),
            Route("/events", routes.events),
            Route("/tap", routes.tap, methods=["POST"], max_body_size=LARGEST_BODY),
            Route("/beat", routes.beat, methods=["POST"]),
            Route("/beats", routes.beats),
            Route("/{name}", StaticFiles(directory=_PAGE)),
        ],
        middleware=[Middleware(_OwnPageOnly)],
        lifespan=routes.lifespan,
    )
    app.router.redirect_slashes = False
    return app
