"""Holds the refusals in a server's log against the error codes that the OpenAPI document lists for each route."""

import json


def unlisted_codes(document, log):
    """Routes that the document lacks, such as a plug-in's, are passed over."""
    found = set()
    for line in log.splitlines():
        if not (line.startswith("{") and line.endswith("}") and '"code":"' in line):
            continue
        entry = json.loads(line)
        if entry["event"] != "request" or not entry["code"] or entry["route"] not in document["paths"]:
            continue
        operation = document["paths"][entry["route"]].get(entry["method"].lower().replace("head", "get"))
        listed = operation["x-error-codes"].get(str(entry["status"]), ()) if operation else ()
        if entry["code"] not in (*listed, "wrong_method"):
            found.add(f"{entry['method']} {entry['route']}: {entry['status']} {entry['code']}")
    return sorted(found)
