"""A loopback relay that makes a real server as slow to answer as a distant one."""

import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Iterator, Tuple


@contextmanager
def delayed(port: int, seconds: float) -> Iterator[int]:
    """Yields the relay's port. All that a client sends arrives `seconds` later, so each round trip takes that long."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                towards_the_server = threading.Thread(target=_carry, args=(self.request, server, seconds), daemon=True)
                towards_the_server.start()
                _carry(server, self.request, 0)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay.server_address[1]
        finally:
            relay.shutdown()


def _carry(source: socket.socket, destination: socket.socket, seconds: float) -> None:
    in_transit: SimpleQueue[Tuple[float, bytes]] = SimpleQueue()

    def deliver() -> None:
        with suppress(OSError):
            for due, data in iter(in_transit.get, (0, b"")):
                time.sleep(max(due - time.monotonic(), 0))
                destination.sendall(data)
            destination.shutdown(socket.SHUT_WR)

    destination.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    delivery = threading.Thread(target=deliver, daemon=True)
    delivery.start()
    with suppress(OSError):
        for data in iter(lambda: source.recv(65536), b""):
            in_transit.put((time.monotonic() + seconds, data))
    in_transit.put((0, b""))
    delivery.join()
