"""A stand-in for Discord's webhooks, on the loopback interface."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.board.phone import PATIENCE

HANG_UP = None


class MockDiscord(HTTPServer):
    """Gives its scripted answers, as (status, headers, body), and then 204s."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Webhook)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/hush"
        self.answers = []
        self.posts = []
        self.paths = []
        self.awake = threading.Event()
        self.awake.set()

    @property
    def texts(self):
        return [post["content"] for post in self.posts]


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.paths.append(self.path)
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.awake.wait(PATIENCE)
        answer = self.server.answers.pop(0) if self.server.answers else (204, {}, b"")
        if answer is not HANG_UP:
            status, headers, body = answer
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
