"""A proxy that leads every name to one loopback port."""

import contextlib
import select
import socket
import socketserver
import threading


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port, authorization="", tunnels=True):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.port = port
        self.authorization = authorization
        self.tunnels = tunnels
        self.asked = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        head = self.request.recv(65536)
        self.server.asked.append(" ".join(head.decode().split()[:2]))
        if self.server.authorization.encode() not in head:
            self.request.sendall(b"HTTP/1.1 407 Login needed\r\nContent-Length: 0\r\n\r\n")
            return
        if head.startswith(b"CONNECT") and not self.server.tunnels:
            self.request.sendall(b"HTTP/1.1 403 Only to port 443\r\nContent-Length: 0\r\n\r\n")
            return
        with socket.create_connection(("127.0.0.1", self.server.port)) as upstream, contextlib.suppress(OSError):
            if head.startswith(b"CONNECT"):
                self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                upstream.sendall(head)
            other = {self.request: upstream, upstream: self.request}
            while True:
                source = select.select(list(other), [], [])[0][0]
                data = source.recv(65536)
                if not data:
                    return
                other[source].sendall(data)
