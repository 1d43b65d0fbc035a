"""Everything that whoever runs the server can set. Each field is also `HAKO_<NAME>` in the environment."""

import re
from ipaddress import ip_network
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import Field, PositiveFloat, PositiveInt, ValidationInfo, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL

from hako_server.store.url import default_database, parse_database_url

KIB = 1024
DAY = 24 * 60 * 60.0


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="HAKO_", env_ignore_empty=True, hide_input_in_errors=True)

    # Where the server is.
    host: str = "0.0.0.0"
    port: int = Field(8000, ge=0, le=65535)
    database: str = Field(default_factory=default_database, repr=False)
    public_url: str | None = None
    find_address: bool = True
    trusted_proxies: str = ""
    no_browser: bool = False

    # The tunnel.
    share: bool = False
    cloudflared: str = "cloudflared"
    share_wait_seconds: PositiveFloat = 90
    share_keep_seconds: float = Field(600, ge=0)
    share_name_seconds: float = Field(20, ge=0)
    share_probe_seconds: PositiveFloat = 10

    # What it tells whoever runs it.
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["auto", "text", "json"] = "auto"
    log_error_text: bool = False

    # Sizes.
    max_frame_bytes: PositiveInt = 16 * KIB
    max_body_bytes: PositiveInt = 16 * KIB
    max_header_bytes: PositiveInt = 64 * KIB
    max_name_characters: PositiveInt = 24
    max_name_bytes: PositiveInt = 256
    max_chat_characters: PositiveInt = 500
    max_chat_bytes: PositiveInt = 4 * KIB
    max_unsent_bytes: PositiveInt = 1024 * KIB
    max_connections: PositiveInt = 10_000
    max_spectators: PositiveInt = 50
    max_watchers: PositiveInt = 12
    max_sockets_per_seat: PositiveInt = 16
    max_moves: PositiveInt = 100_000
    max_room_bytes: PositiveInt = 48 * KIB * KIB

    # Rates.
    no_rate_limits: bool = False
    frames_per_second: PositiveFloat = 20
    frame_burst: PositiveInt = 60
    remarks_per_second: PositiveFloat = 2
    remark_burst: PositiveInt = 15
    rooms_per_minute: PositiveFloat = 10
    room_burst: PositiveInt = 60
    errands_per_minute: PositiveFloat = 60
    errand_burst: PositiveInt = 120
    wrong_codes_per_minute: PositiveFloat = 30
    wrong_code_burst: PositiveInt = 120

    # Times.
    hello_seconds: PositiveFloat = 10
    heartbeat_seconds: PositiveFloat = 20
    drain_seconds: PositiveFloat = 8
    empty_lobby_seconds: PositiveFloat = DAY
    idle_room_seconds: PositiveFloat = 90 * DAY
    ticket_seconds: PositiveFloat = 900
    sweep_seconds: PositiveFloat = 600
    unload_seconds: PositiveFloat = 60
    poll_seconds: PositiveFloat = 1
    database_wait_seconds: PositiveFloat = 8
    absence_seconds: PositiveFloat = 60
    overdue_seconds: PositiveFloat = 60
    objection_seconds: PositiveFloat = 30
    vote_seconds: PositiveFloat = 120
    time_scale: PositiveFloat = 1

    # Bots.
    bot_seconds: float = Field(1.2, ge=0)
    bot_workers: int = Field(1, ge=0)

    # Voice.
    voice: bool = True
    stun_urls: str = ""
    turn_urls: str = ""
    turn_secret: str = Field("", repr=False, validate_default=True)
    turn_credential_seconds: float = Field(3600, ge=60)
    max_signal_bytes: PositiveInt = 8 * KIB
    signals_per_second: PositiveFloat = 3
    signal_burst: PositiveInt = 60

    @property
    def database_url(self) -> URL:
        """`database` as SQLAlchemy wants it: `sqlite` or `postgresql+psycopg`."""
        return parse_database_url(self.database)

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Docker's env files and Windows's `set` keep line ends, spaces and quotes in a value."""
        meant = {
            name: re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()) if isinstance(value, str) else value
            for name, value in given.items()
        }
        return {name: value for name, value in meant.items() if value != ""}

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _in_any_case(cls, word: object) -> str:
        return re.sub("^warn$", "warning", str(word).lower())

    @field_validator("database")
    @classmethod
    def _names_a_database(cls, database: str) -> str:
        parse_database_url(database)
        return database

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, url: str | None) -> str | None:
        """Spelled as browsers spell an origin: lower case, no default port, no closing slash."""
        if url is None:
            return None
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("write it with http:// or https://, like https://hako.example.org")
        if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
            raise ValueError("give only the scheme, host and port: Hako is served from the root of its host")
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
        usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
        return f"{parts.scheme}://{host}" + ("" if usual else f":{parts.port}")

    @field_validator("trusted_proxies")
    @classmethod
    def _lists_networks(cls, proxies: str) -> str:
        entries = proxies.replace(",", " ").split()
        if entries != ["*"]:
            for entry in entries:
                ip_network(entry)
        return ",".join(entries)

    @field_validator("stun_urls", "turn_urls")
    @classmethod
    def _lists_ice_urls(cls, urls: str, info: ValidationInfo) -> str:
        """One bad URL would make every browser refuse the whole list."""
        scheme = str(info.field_name).removesuffix("_urls")
        query = r"(\?transport=(udp|tcp))?" if scheme == "turn" else ""
        entries = urls.lower().replace("://", ":").replace(",", " ").split()
        pattern = rf"{scheme}s?:([a-z0-9.-]+|\[[0-9a-f:.]+\])(:\d{{1,5}})?{query}"
        if entries != ["off"] and not all(re.fullmatch(pattern, entry) for entry in entries):
            raise ValueError(f"write each like {scheme}:hako.example.org:3478, with commas between, or off")
        return ",".join(entries)

    @field_validator("turn_secret")
    @classmethod
    def _comes_with_a_relay(cls, secret: str, info: ValidationInfo) -> str:
        if not secret and info.data.get("turn_urls", "") not in ("", "off"):
            raise ValueError("HAKO_TURN_URLS needs it: give the relay's static-auth-secret")
        return secret
