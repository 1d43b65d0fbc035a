"""What `hako serve` tells the person who started it."""

import segno
from rich.console import Console

from hako_server.network import interfaces
from hako_server.network.ice import PUBLIC_STUN, stun_urls
from hako_server.network.reach import EVERY_INTERFACE, Reach, own_address
from hako_server.settings import Settings
from hako_server.store.url import describe

_WHO_CAN_JOIN = {
    Reach.ANYWHERE: "Friends can open this address from anywhere.",
    Reach.NETWORK: "It works on this Wi-Fi only. For friends elsewhere, start again with --share.",
    Reach.COMPUTER: "It works on this computer only. For phones, start again with --share or --public-url.",
}


def qr_lines(url: str) -> list[str]:
    """Two rows of modules a line, with the light ones inked, as suits a dark terminal."""
    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]
    rows.append([0] * len(rows))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join("█▄▀ "[top + 2 * low] for top, low in zip(*pair, strict=True)) for pair in pairs]


def _print_qr(url: str) -> None:
    console = Console(highlight=False, soft_wrap=True)
    print()
    if console.encoding.startswith("utf"):
        for line in qr_lines(url):
            console.print(f"  [bright_white on black]{line}[/]")
    else:
        segno.make_qr(url, error="l").terminal(border=2)
    print()


def announce(settings: Settings) -> None:

    print(f"Games are kept in {describe(settings.database_url)}. Ctrl+C stops the server.")
    if settings.voice and not settings.stun_urls and stun_urls(settings):
        print(f"Players who join a call contact {PUBLIC_STUN}. HAKO_STUN_URLS sets another, or off.")
    if settings.share:
        print(f"Hako is running on port {settings.port}. Opening the tunnel, which can take a minute...")
        return
    url, reach = own_address(settings)
    lines = [f"Hako is running at {url}", _WHO_CAN_JOIN[reach]]
    if reach is not Reach.COMPUTER:
        _print_qr(url)
        if settings.host in EVERY_INTERFACE:
            lines.append(f"On this computer you can also open http://localhost:{settings.port}")
            if not settings.public_url and (others := interfaces.home_addresses()[1:4]):
                urls = " or ".join(f"http://{other}:{settings.port}" for other in others)
                lines.append(f"If phones cannot open it, try {urls}")
    print("\n".join(lines))


def announce_tunnel(url: str) -> None:
    _print_qr(url)
    print(
        f"Share this link: {url}\nThis server is now public: anyone with the link can open it and make rooms."
    )
