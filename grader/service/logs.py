"""The service's log: one JSON object a line, on standard error."""

from __future__ import annotations

import json
import logging
import re
from datetime import datetime, timezone

_logger = logging.getLogger("grader.service")
# Libraries name the address in their messages, and a visit's address holds its token.
_VISIT_TOKEN = re.compile(r"(?<=/visit/)[\w-]{16,}")


def log(event: str, level: int = logging.INFO, /, **fields: object) -> None:
    _logger.log(level, event, extra={"fields": fields})


def log_exception(event: str, /, **fields: object) -> None:
    """Log an event with the traceback of the exception being handled."""
    _logger.exception(event, extra={"fields": fields})


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        moment = datetime.fromtimestamp(record.created, timezone.utc)
        line = {
            "time": moment.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return _VISIT_TOKEN.sub("...", json.dumps(line, default=str))


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    _logger.setLevel(logging.INFO)
    # It warns whenever a request waits for a thread, which is normal in a rush.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
