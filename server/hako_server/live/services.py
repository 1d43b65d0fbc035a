from dataclasses import dataclass

from hako_server.live.thinking import Thinkers
from hako_server.metrics import Metrics
from hako_server.runtime import Runtime
from hako_server.settings import Settings
from hako_server.store.ledger import Ledger


@dataclass(frozen=True)
class Services:
    """What all of a node's rooms share."""

    node_id: str
    settings: Settings
    runtime: Runtime
    ledger: Ledger
    metrics: Metrics
    thinkers: Thinkers
