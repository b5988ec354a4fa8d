"""The WebSocket: its messages, the requests that they stand for, and the tables that it follows."""
