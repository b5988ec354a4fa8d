"""Names a table's variant and limit in the server's own words."""

from collections.abc import Mapping

from croupier.terminal.game_parts import Kind, Notes


def kind_of(notes: Notes, options: Mapping[str, object]) -> Kind:
    variant, limit = (notes.get(name, {}).get(str(options.get(name))) for name in ("variant", "limit"))
    if variant is None or limit is None:
        # An older server has no other.
        return Kind("Hold'em", "")
    return Kind(f"{variant['Label']}, {limit['Label'].lower()}", f"{variant['Description']} {limit['Description']}")
