"""The forms in which usernames are compared. Both are stored, so a change to either needs a migration."""

import re
import unicodedata

from confusable_homoglyphs.confusables import confusables_data

# Besides the format characters: the grapheme joiner, Hangul's fillers and the variation selectors.
_UNSEEN = re.compile(r"[\u034f\u115f\u1160\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# The rest of Unicode's default ignorable code points. Keys are stored with them, so only skeletons leave them out.
_IGNORABLE = re.compile(r"[\u17b4\u17b5\u180b-\u180f\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
# Drawn as spaces: the wide Hangul fillers, the empty braille cell and the null notehead.
_BLANK = re.compile(r"[\u3164\uffa0\u2800\U0001d159]")


def _visible(text: str) -> str:
    return "".join(char for char in _UNSEEN.sub("", text) if unicodedata.category(char) != "Cf")


def _prototype(text: str) -> str:
    """The library lists each of Unicode's pairs both ways round, so a prototype is the one that has more partners."""
    pair = (text, confusables_data[text][0]["c"])
    return min(pair, key=lambda each: (-len(confusables_data[each]), -len(each), each))


# The library writes direction marks around the letters of right-to-left scripts.
_PROTOTYPES = {
    ord(char): unicodedata.normalize("NFKD", _visible(_prototype(text)))
    for text in confusables_data
    if len(char := _visible(text)) == 1
}


def username_key(username: str) -> str:
    """The same for every case and every Unicode spelling of a name, with or without characters that do not show."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", _visible(username)).casefold()).strip()


def skeleton(username: str) -> str:
    """The same for names that look alike, by Unicode's confusables (UTS #39), in any case."""
    drawn = _visible(_BLANK.sub(" ", _IGNORABLE.sub("", username)))
    # A browser draws any run of spaces as one.
    looks = unicodedata.normalize("NFD", " ".join(drawn.split())).translate(_PROTOTYPES)
    # A letter may have look-alikes in one case only, so both cases are mapped.
    return unicodedata.normalize("NFD", username_key(looks)).translate(_PROTOTYPES).casefold()
