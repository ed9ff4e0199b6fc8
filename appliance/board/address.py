"""Works out the address and links at which phones reach the board."""

from ipaddress import ip_address

HOST = "0.0.0.0"
PORT = 8066

_EVERYWHERE = ("0.0.0.0", "::", "")
_REAL_ADAPTERS = ("wl", "eth", "en")


def address(host: str, port: int) -> str:
    """Return the URL of a board that listens on `host`."""
    name = _own_address() if host in _EVERYWHERE else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def link(board: str, token: str, page: str = "") -> str:
    """Put the token in the URL's fragment, which no browser sends to a server or a proxy."""
    return f"{board}/{page}#token={token}"


def _own_address() -> str:
    """Prefer Wi-Fi, which phones are on, to a cable, and both to bridges and tunnels."""
    import ifaddr  # The tray's first screen has no use for it.

    found = [
        (_rank(adapter.name), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    return min(found)[1] if found else "127.0.0.1"


def _rank(adapter: str) -> int:
    ranks = (rank for rank, prefix in enumerate(_REAL_ADAPTERS) if adapter.startswith(prefix))
    return next(ranks, len(_REAL_ADAPTERS))
