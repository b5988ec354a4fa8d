"""Encoded views, and waiting for the next one."""
