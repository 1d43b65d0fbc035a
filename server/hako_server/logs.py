"""One line for each record: JSON for machines, `key=value` for a terminal. Fields come from `extra`."""

import json
import logging
import sys
import time
import traceback
from datetime import UTC, datetime

from hako_server.settings import Settings

_NOT_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


class Formatter(logging.Formatter):
    """An exception's text can quote a token, a row or a game's state, so by default only its place shows."""

    def __init__(self, *, as_json: bool, error_text: bool) -> None:
        super().__init__()
        self._as_json, self._error_text = as_json, error_text

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC)
        message = record.getMessage().strip()
        if record.name == "asyncio" and not self._error_text:
            message = message.partition("\n")[0]  # The rest is the repr of a task, with its exception.
        fields = {key: value for key, value in vars(record).items() if key not in _NOT_FIELDS}
        if record.exc_info and (error := record.exc_info[1]):
            fields |= self._describe(error)
        if self._as_json:
            head = {"time": at.isoformat(timespec="milliseconds"), "level": record.levelname.lower()}
            return json.dumps({**head, "logger": record.name, "message": message, **fields}, default=str)
        pairs = "".join(f" {key}={json.dumps(value, default=str)}" for key, value in fields.items())
        return f"{at.astimezone():%H:%M:%S} {record.levelname.lower()} {json.dumps(message)[1:-1]}{pairs}"

    def _describe(self, error: BaseException) -> dict[str, object]:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        stack = [f"{at.filename}:{at.lineno} {at.name}" for at in traceback.extract_tb(error.__traceback__)]
        text = {"error_text": str(error)} if self._error_text else {}
        return {"error": type(error).__name__, **text, "stack": stack[-12:]}


class _OnceAMinute(logging.Filter):
    """For the logger `hako_server.advice`, which names a cause each time that a request meets it."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now = time.monotonic()
        if due := now >= self._quiet_until.get(record.msg, now):
            self._quiet_until[record.msg] = now + 60
        return due


def configure_logs(settings: Settings) -> None:
    terminal = sys.stderr.isatty()
    as_json = settings.log_format == "json" or (settings.log_format == "auto" and not terminal)
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(as_json=as_json, error_text=settings.log_error_text))
    # Libraries never go below warnings: their debug lines hold whole frames and rows.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("uvicorn.error").setLevel(logging.WARNING)
    logging.getLogger("hako_server.advice").filters = [_OnceAMinute()]
    logging.captureWarnings(True)
    level = settings.log_level
    if terminal and "log_level" not in settings.model_fields_set:
        level = "warning"  # Keeps the QR code on the screen.
    for package in ("hako_server", "hako_migrations"):
        logging.getLogger(package).setLevel(level.upper())
