"""Names for PokerStars text, which has no quoting. Its readers find their way by punctuation and by set words."""

import re
from collections import Counter
from collections.abc import Sequence

from croupier.wire.poker import PokerRoundPlayer

_PUNCTUATION = re.compile(
    r"""
    [:()\[\]*|"~]
    | [\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]  # ends a line, or changes how the rest of it is drawn
    | (?<!\w)' | '(?!\w)  # a quote, and not an apostrophe
    | ^\s | \s$
    """,
    re.VERBOSE,
)
_SET_WORDS = re.compile(
    r"""
    \b(
        posts | folds | checks | calls | bets | raises | shows | mucks | collected | folded | showed | mucked
        | said, | and\s(won|lost) | in\schips | is\sthe\sbutton | returned | cashed\sout | timed\sout
        | (sits|sitting)\sout | (joins|leaves|from)\sthe\stable | is\s(dis)?connected | will\sbe\sallowed
        | Seat\s\#?\d+ | (Hand|Game|Tournament)\s\#\d* | Hand\scancelled | Dealt\sto | Uncalled\sbet | Total\spot
        | PokerStars | HOLE\sCARDS | FLOP | TURN | RIVER | SHOW\sDOWN | SUMMARY | \d+-max(?=\s)
        | No\slow\shand\squalified
    )(?!\w)
    """,
    re.VERBOSE,
)


def player_names(players: Sequence[PokerRoundPlayer]) -> dict[int, str]:
    """By id. No two are the same, whatever their usernames."""
    uses = Counter(player["Username"].casefold() for player in players)
    return {
        player["Id"]: written(player["Username"], player["Id"], shared=uses[player["Username"].casefold()] > 1)
        for player in players
    }


def written(name: str, owner: int, shared: bool = False) -> str:
    """Only a changed name has a `~`, and its owner's id follows. So it is nobody else's, in any hand."""
    safe = _SET_WORDS.sub(lambda found: f"{found[0][0]}_{found[0][1:]}", name)
    safe = _PUNCTUATION.sub("_", safe)
    return name if safe == name and "~" not in name and not shared else f"{safe}~{owner}"
