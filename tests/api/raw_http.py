"""Requests and answers as bytes, for tests on plain sockets."""

import json


def request(line, headers="", body=""):
    return f"{line} HTTP/1.1\r\nHost: localhost\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}".encode()


def read_answer(file):
    status = int(file.readline().split()[1])
    headers = dict(line.decode().strip().split(": ", 1) for line in iter(file.readline, b"\r\n"))
    return status, headers, json.loads(file.read(int(headers["content-length"])))
