"""Each module here has one `VARIANT`, and adding the module is all that a new variant needs."""

from importlib import import_module
from pkgutil import iter_modules

from croupier.rules.games.poker.variant import Variant

_MODULES = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]

VARIANTS: dict[str, Variant] = {module.VARIANT.name: module.VARIANT for module in _MODULES}
DEFAULT_VARIANT = "holdem"
