import json
import logging

import pytest

from hako_server.logs import Formatter
from tests.support.client import Client, RefusedError, Table, get, join
from tests.support.scale import amount
from tests.support.waiting import LOOPBACK, free_port


def record(message, error=None, **fields):
    exc_info = error and (type(error), error, error.__traceback__)
    return logging.makeLogRecord({"msg": message, "levelname": "ERROR", "exc_info": exc_info, **fields})


@pytest.mark.parametrize("as_json", [True, False])
def test_text_cannot_forge_a_line_or_drive_the_terminal(as_json):
    line = Formatter(as_json=as_json, error_text=False).format(record("a\nb\x1b[2J", room="c\r\nd\x9b"))
    assert line.isprintable()


@pytest.mark.parametrize("error_text", [True, False])
def test_an_exception_shows_its_place_and_its_text_only_on_request(error_text):
    with pytest.raises(KeyError) as raised:
        {}["she is in the attic"]
    line = Formatter(as_json=True, error_text=error_text).format(record("refused", raised.value))
    assert json.loads(line)["error"] == "KeyError"
    assert "test_logs.py" in json.loads(line)["stack"][-1]
    assert ("attic" in line) is error_text


def test_the_fullest_logs_and_the_metrics_hold_no_token_password_name_or_move(serve, postgres_url, stack):
    port = free_port()
    url = postgres_url.replace("hako@", "hako:hunter2@")
    server = serve(url, log_level="debug", log_error_text=None, metrics_port=port)
    table = stack.enter_context(Table(server.url))
    table.clients[0].send({"type": "chat", "id": "1", "channel": "table", "text": "meet in the attic"})
    key, wrong = "a-long-and-private-key", "a-mistyped-token"
    late = join(server.url, table.code, "Dev", key=key)
    table.clients.append(Client(server.url, table.code, late["token"]).hello())
    with Client(server.url, table.code, wrong) as stranger, pytest.raises(RefusedError):
        stranger.hello()
    table.start()
    quiet = server.output
    table.play(moves=12)
    assert server.output == quiet, "a line for each move would count her secret steps"
    table.play(moves=amount(50, None))
    metrics = get(f"http://{LOOPBACK}:{port}/metrics").text
    assert "hako_commit_seconds_count" in metrics
    assert get(f"{server.url}/metrics").status_code == 404
    server.stop()

    secrets = [key, wrong, "hunter2", "attic", "Aiko", *(client.token for client in table.clients)]
    assert [secret for secret in secrets if secret in server.output + metrics] == []
    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert lines
    assert all({"time", "level", "logger", "message"} <= set(line) for line in lines)
