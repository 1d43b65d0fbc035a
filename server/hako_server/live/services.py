from dataclasses import dataclass

from hako_server.live.thinking import Thinkers
from hako_server.metrics import Metrics
from hako_server.runtime import Runtime
from hako_server.settings import Settings
from hako_server.store.database import Database
from hako_server.store.log import MoveLog


@dataclass(frozen=True)
class Services:
    """What all of a node's rooms share."""

    node_id: str
    settings: Settings
    runtime: Runtime
    database: Database
    log: MoveLog
    metrics: Metrics
    thinkers: Thinkers
