"""The port and the thread that the page is served from."""

import errno
import socket
import threading
from typing import TYPE_CHECKING

from assistant.errors import UserError
from assistant.web.page_state import PageState

if TYPE_CHECKING:
    import uvicorn

_LOOPBACK = "127.0.0.1"
_MOST_CONNECTIONS = 100
_CLOSING_LIMIT = 1  # seconds for the pages to be sent the last display


class WebServer:
    """Takes the port at once, or refuses. The web libraries load beside the rest of Raven."""

    def __init__(self, port: int, state: PageState) -> None:
        self.state = state
        try:
            self._socket = socket.create_server((_LOOPBACK, port))
        except OSError as fault:
            why = "is in use" if fault.errno == errno.EADDRINUSE else "is not open to this user"
            raise UserError(f"Port {port} {why}: give --kiosk another, or 0 for any.") from None
        self.address = f"http://{_LOOPBACK}:{self._socket.getsockname()[1]}/"
        self._server: uvicorn.Server | None = None
        self._thread = threading.Thread(target=self._serve, name="kiosk", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.state.close()
        if self._server:
            self._server.should_exit = True
        self._thread.join()
        self._socket.close()

    def _serve(self) -> None:
        import uvicorn

        from assistant.web.routes import application

        config = uvicorn.Config(
            application(self.state),
            loop="asyncio",
            http="h11",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=_CLOSING_LIMIT,
        )
        self._server = uvicorn.Server(config)
        if not self.state.closed:
            self._server.run([self._socket])
