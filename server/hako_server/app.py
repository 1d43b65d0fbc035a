"""The web application: the protocol's routes, the socket, and the pages."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from fastapi import FastAPI
from prometheus_client import start_http_server
from starlette.routing import WebSocketRoute

from hako_server.api.bodies import BoundedBodies
from hako_server.api.errors import add_error_handlers
from hako_server.api.routes import Routes
from hako_server.api.sockets import SocketRoute
from hako_server.live.node import Node
from hako_server.pages import add_pages
from hako_server.runtime import Runtime
from hako_server.settings import Settings


class MetricsPortError(RuntimeError):
    pass


def create_app(settings: Settings, runtime: Runtime | None = None) -> FastAPI:
    node = Node(settings, runtime or Runtime())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with _serving_metrics(node):
            async with node.running():
                yield

    app = FastAPI(title="Hako", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.node = node
    app.routes.append(WebSocketRoute("/ws/{code:path}", SocketRoute(node)))
    routes = Routes(node)
    routes.add_to(app)
    add_error_handlers(app)
    app.add_middleware(BoundedBodies, settings=settings)
    add_pages(app, settings, routes.find_room)
    return app


@contextmanager
def _serving_metrics(node: Node) -> Iterator[None]:
    host, port = node.settings.metrics_host, node.settings.metrics_port
    if port is None:
        yield
        return
    try:
        server, _ = start_http_server(port, host, node.metrics.registry)
    except OSError as error:
        raise MetricsPortError(
            f"Metrics cannot be served on {host}, port {port}: {error.strerror}."
        ) from None
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
