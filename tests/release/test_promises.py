"""Whatever a release offered is still there. Each folder here records one release, and is never written again."""

import copy
import gzip
import json
from pathlib import Path

import pytest

from croupier.main import openapi_document
from tests.release import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))
PROSE = {"description", "summary", "title", "example", "examples", "info"}
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def released_document(release):
    return json.loads(gzip.decompress((release / "openapi.json.gz").read_bytes()))


def takes_only_null(schema):
    if not isinstance(schema, dict):
        return False
    limits = {name: schema[name] for name in schema.keys() - PROSE}
    typed = ({"type": [kind, "null"], "const": None} for kind in ("string", "integer"))
    return limits in ({"type": "null"}, {"enum": [None]}, *typed)


def lost_from_document(old, new, where=""):
    """Additions and wider limits are no loss, unless a request must now send more. Nor is another spelling of null."""
    key = where.rpartition(" ")[2]
    if takes_only_null(old) and takes_only_null(new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old.keys() - (set() if key == "properties" else PROSE):
            yield from lost_from_document(old[name], new.get(name, ...), f"{where} {name}")
        sent_before = {each["name"] for each in old.get("parameters", ())}
        if any(each.get("required") and each["name"] not in sent_before for each in new.get("parameters", ())):
            yield f"{where} has a new required parameter"
        if (
            "properties" in old
            and key.endswith(("Body", "DTO"))
            and not set(new.get("required", ())) <= set(old.get("required", ()))
        ):
            yield f"{where} has a new required key"
    elif isinstance(old, list) and isinstance(new, list):
        yield from (f"{where} {each}" for each in old if all(any(lost_from_document(each, other)) for other in new))
    elif key.startswith(("max", "min")) and type(old) in (int, float) and type(new) in (int, float):
        if new < old if key.startswith("max") else new > old:
            yield f"{where} is narrower"
    elif old != new:
        yield f"{where} was {old}"


def lost_from_surface(old, new):
    was_required, is_required = ({fact for fact in each if fact.endswith(surface.REQUIRED)} for each in (old, new))
    return (old - was_required - new) | {
        fact for fact in is_required - was_required if fact.split("()")[0] + "()" in old
    }


@each_release
def test_the_openapi_document_has_lost_nothing(release):
    assert list(lost_from_document(released_document(release), openapi_document())) == []


@each_release
def test_the_python_names_the_flags_and_the_settings_have_lost_nothing(release):
    assert lost_from_surface(set((release / "surface.txt").read_text().splitlines()), surface.facts()) == set()


def _bet(document):
    return document["paths"]["/v1/player/{playerid}/craps/bet/{coins}"]


def _on(document):
    return next(each for each in _bet(document)["get"]["parameters"] if each["name"] == "on")


@pytest.mark.parametrize(
    "harm",
    [
        lambda document: _bet(document).pop("post"),
        lambda document: _bet(document)["get"].update(operationId="renamed"),
        lambda document: _bet(document)["get"]["parameters"].append({"name": "new", "required": True}),
        lambda document: _bet(document)["get"]["parameters"][0]["schema"].update(maximum=5),
        lambda document: _on(document)["schema"]["enum"].remove("fire"),
        lambda document: _on(document)["schema"].update(default="field"),
        lambda document: _on(document).update(required=True),
        lambda document: document["components"]["schemas"]["PokerView"]["properties"].pop("Pot"),
        lambda document: document["components"]["schemas"]["PlayerDTO"]["required"].append("Age"),
        lambda document: document["components"]["schemas"]["PokerView"]["properties"]["ToAct"]["anyOf"].pop(),
        lambda document: document["components"]["schemas"]["BetAnswer"]["properties"]["error"].update(type="string"),
    ],
)
def test_a_loss_from_the_document_is_found(harm):
    old = released_document(RELEASES[0])
    new = copy.deepcopy(old)
    harm(new)
    assert any(lost_from_document(old, new))


def test_a_lost_name_or_a_new_required_argument_is_found():
    old = {"Client.me()", "$ croupier serve --port"}
    new = {"Client.me()", f"Client.me() who{surface.REQUIRED}", "Client.new()", f"Client.new() x{surface.REQUIRED}"}
    assert lost_from_surface(old, new) == {"$ croupier serve --port", f"Client.me() who{surface.REQUIRED}"}
