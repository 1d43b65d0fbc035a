from typing import Annotated

from typer import Option

DatabaseOption = Annotated[
    str | None,
    Option(metavar="URL", help="sqlite:///FILE or postgresql://… Default: a file in your data folder."),
]


def serve(
    host: Annotated[str | None, Option(help="The address to listen on. Default: all of them.")] = None,
    port: Annotated[int | None, Option(help="Default: 8000. 0 takes any free port.")] = None,
    database: DatabaseOption = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address in invitations, if you have a proxy or a domain.")
    ] = None,
    share: Annotated[
        bool, Option("--share", help="Get a link that works from anywhere, through a Cloudflare tunnel.")
    ] = False,
    no_rate_limits: Annotated[
        bool, Option("--no-rate-limits", help="For load tests: lift every rate limit, but no size limit.")
    ] = False,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Do not open the home page in a browser.")
    ] = False,
) -> None:
    """Serve the games, and print the address to open. Each flag is also a setting, such as HAKO_PORT."""
    from hako_server.cli.node import run_node
    from hako_server.cli.preflight import read_settings

    run_node(
        read_settings(
            host=host,
            port=port,
            database=database,
            public_url=public_url,
            share=share or None,
            no_rate_limits=no_rate_limits or None,
            no_browser=no_browser or None,
        )
    )
