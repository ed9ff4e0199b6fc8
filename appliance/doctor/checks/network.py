"""Checks whether phones could reach the board. It sends nothing over the network."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from appliance.board.address import address
from appliance.board.server import cannot_listen
from appliance.doctor.finding import Finding, Status


def check_network(host: str, port: int, *, listening: bool) -> Finding:
    """Check the board's port and address. `listening` means that this tray holds the port."""
    if not listening:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            return Finding.of_fault("network", cannot_listen(host, port, error))
    board = address(host, port)
    if _is_loopback(urlsplit(board).hostname or ""):
        remedy = 'Join Wi-Fi or install with --hotspot, and keep the board\'s host at "0.0.0.0".'
        return Finding("network", Status.WARNING, "No phone can reach the board.", remedy)
    return Finding("network", Status.OK, f"Phones find the board at {board}.")


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
