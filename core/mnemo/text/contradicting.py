"""Whether two claims about one subject cannot both hold.

Either one denies what the other asserts, or they agree but for one place, and that place holds a
single value. The rules list such places; a difference anywhere else is two facts.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby, product

from mnemo.text import cues
from mnemo.text.claims import ATTRIBUTES, FAMILY, FIGURES, VERBS, Claim, Word
from mnemo.text.tokens import has_han
from mnemo.text.wording import Part, keys, root


class Conflict(IntEnum):
    NONE = 0
    LIKELY = 1
    CLEAR = 2


Phrase = list[Word]

_LABELS = keys(cues.LABELS)
_MANY_VALUED = keys(cues.MANY_VALUED)
_OPPOSITES = frozenset(keys(pair) for pair in cues.OPPOSITES.split(","))
_DIMENSION = {key: name for name, table in cues.UNITS.items() for key in keys(table)}
_CLOCK_WORDS = keys("morning afternoon night every 点 半")
_PREFERRING = ("prefer", "favor", "偏好", "偏爱", "更喜欢", "倾向", "习惯")
_SCOPES = ("for", "in", "on", "at")
_PLACES = {
    root(verb): links.split()
    for verb, links in {
        "live": "in at to under",
        "work": "at for in",
        "store": "in at on to",
        "host": "on at in by",
        "deploy": "on in to",
        "run": "on",
        "write": "in",
        "answer": "in",
        "own": "by",
        "report": "to",
    }.items()
}
"""Verbs whose object, after one of these links, is one place or one person."""
_LONGEST_VALUE = 6
_RELATED = 0.45
"""The cosine from which two texts are taken to share a topic when their words do not show it."""


def _keys(words: Iterable[Word]) -> set[str]:
    return {word.key for word in words}


def _has(words: Iterable[Word], *parts: Part) -> bool:
    return any(word.part in parts for word in words)


def _subject(claim: Claim) -> set[str]:
    return _keys(w for w in claim.words if w.subject and w.content)


def _about_user(claim: Claim) -> bool:
    return not _subject(claim) and "user" in claim.light


def _denial(denying: Claim, asserting: Claim, changed: bool) -> Conflict:
    """`Never force push` against `Force push`; `pnpm, not npm` against `uses npm`."""
    asserted = _keys(word for word in asserting.words if not word.denied)
    if not _subject(denying) - ATTRIBUTES <= asserting.content:
        return Conflict.NONE
    for _, group in groupby(denying.words, lambda word: word.clause):
        clause = [word for word in group if word.denied]
        denied = _keys(word for word in clause if word.content and not word.subject)
        denied = denied or _keys(word for word in clause if word.content)
        if denied and denied <= asserted and _same_matter(denying, asserting, denied):
            unsaid = asserting.content - denying.content - {"allow"}
            if any(word.part is Part.LIMIT for word in (*denying.words, *asserting.words)):
                return Conflict.NONE if unsaid and not changed else Conflict.LIKELY
            sure = not unsaid or (changed and _subject(asserting) <= denying.content)
            return Conflict.CLEAR if sure else Conflict.LIKELY
    return Conflict.NONE


def _same_matter(denying: Claim, asserting: Claim, denied: set[str]) -> bool:
    """Whether the asserting text is about the denied thing, and does not merely mention it."""
    unsaid = [w for w in asserting.words if w.content and w.key not in denying.content]
    if any(word.denied for word in unsaid):
        return False
    other_subject = _keys(
        w for w in unsaid if w.subject and w.key not in _CLOCK_WORDS | _DIMENSION.keys()
    )
    names_role = denying.changed and other_subject & ATTRIBUTES and not _subject(denying)
    if other_subject and not names_role and any(word.subject for word in denying.words):
        return False
    if _keys(unsaid) & _MANY_VALUED - {"allow"} and not denying.changed:
        return False
    own_scope = [w for w in denying.words if w.link in _SCOPES and w.content]
    if _keys(own_scope) - asserting.content and any(word.link in _SCOPES for word in unsaid):
        return False
    shared = denying.content & asserting.content
    both_use = "use" in asserting.light and ("use" in denying.light or denying.changed)
    return len(unsaid) <= (_LONGEST_VALUE if both_use or shared - denied else len(shared))


@dataclass(frozen=True)
class Swap:
    """A place where the old claim has one phrase and the new claim another."""

    old: Claim
    new: Claim
    was: Phrase
    now: Phrase
    cosine: float | None

    @property
    def sides(self) -> tuple[tuple[Claim, Phrase], tuple[Claim, Phrase]]:
        return (self.old, self.was), (self.new, self.now)

    @property
    def in_subject(self) -> bool:
        return self.was[0].subject or self.now[0].subject

    @property
    def named(self) -> bool:
        """Both are names. Chinese has no capitals, so any unknown word of it may be one."""
        return all(
            any(w.part is Part.NAME or has_han(w.key) for w in phrase)
            for phrase in (self.was, self.now)
        )

    @property
    def many_valued(self) -> bool:
        """It is the object of a verb such as `knows` or `supports`."""
        return any(
            verb.key in _MANY_VALUED and not verb.text.startswith(_PREFERRING)
            for claim, phrase in self.sides
            for verb in claim.words[: phrase[-1].at + 2]
            if verb.part is Part.VERB and verb.clause == phrase[0].clause
        )

    @property
    def families(self) -> tuple[set[str], set[str]]:
        was, now = ({FAMILY[w.key] for w in p if w.key in FAMILY} for p in (self.was, self.now))
        return was, now

    @property
    def shared(self) -> frozenset[str]:
        return self.old.content & self.new.content


def _verb(claim: Claim, phrase: Phrase) -> Word | None:
    """The last verb before a phrase in its clause."""
    before = reversed(claim.words[: phrase[0].at])
    return next((w for w in before if w.part in VERBS and w.clause == phrase[0].clause), None)


def _follows(claim: Claim, phrase: Phrase, *verbs: str) -> bool:
    """Whether the phrase is the object of one of these verbs, or of a verb of change."""
    verb = _verb(claim, phrase)
    if verb is None:
        return False
    return verb.key in verbs or (_has(claim.words, Part.CHANGE_VERB) and verb.part is not Part.VERB)


def _opposite(swap: Swap) -> Conflict:
    """`prefers dark mode`, `prefers light mode`."""
    if swap.in_subject or swap.was[0].link == "for" or max(len(swap.was), len(swap.now)) > 2:
        return Conflict.NONE
    for was, now in product(swap.was, swap.now):
        short, long = sorted((was.text, now.text), key=len)
        negated = len(short) > 3 and long in [prefix + short for prefix in ("un", "in", "non")]
        if negated or {was.key, now.key} in _OPPOSITES:
            sure = not was.link and _follows(swap.old, swap.was, "is", "like", "use")
            return Conflict.CLEAR if sure else Conflict.LIKELY
    return Conflict.NONE


def _is_label(claim: Claim, figure: Word) -> bool:
    """Whether a number tells one thing from another (`note 2`, `Service 17`) and is no value."""
    before = claim.words[figure.at - 1] if figure.at else None
    after = claim.words[figure.at + 1] if figure.at + 1 < len(claim.words) else None
    if figure.part is not Part.NUMBER:
        return figure.part is Part.DATE and figure.subject
    if before is None or before.key in _LABELS or before.clause != figure.clause:
        return before is None or before.key in _LABELS or not claim.changed
    if after and after.part is Part.UNIT:
        return False
    if before.part is Part.NAME and "need" in claim.content:
        return False
    if figure.subject or (after and after.part in VERBS and not _verb(claim, [figure])):
        return True
    if before.part is Part.NAME:
        version = (before.key in FAMILY and before.at > 0) or "." in figure.key
        return not (version or _follows(claim, [figure], "use", "run", "is"))
    is_noun = before.part is Part.WORD and before.key not in ATTRIBUTES
    return is_noun and not _counts(before, claim.words[figure.at + 1 :])


def _counts(before: Word, rest: Sequence[Word]) -> bool:
    """Whether a number counts what follows: `Spawn 4 workers`, but not `Worker 4 rotates logs`."""
    if not (rest and rest[0].joined and rest[0].part is Part.WORD):
        return False
    commands = before.at == 0 and all(word.key in ("per", "for") for word in rest[1:2])
    return commands or before.text.endswith("s") or not before.text.isascii()


def _figure(swap: Swap) -> Conflict:
    """`port 8041`, `port 8052`; `on Tuesdays`, `on Thursdays`."""
    figures = [[word for word in phrase if word.part in FIGURES] for _, phrase in swap.sides]
    if not all(figures) or not swap.shared:
        return Conflict.NONE
    if any(_is_label(c, found[0]) for (c, _), found in zip(swap.sides, figures, strict=True)):
        return Conflict.NONE
    was, now = figures[0][0], figures[1][0]
    others = [
        [w for w in p if w.part not in (*FIGURES, Part.UNIT) and w.key not in _CLOCK_WORDS]
        for _, p in swap.sides
    ]
    dimensions = [{_DIMENSION.get(w.key) for w in p} - {None} for _, p in swap.sides]
    if all(others) or (all(dimensions) and dimensions[0] != dimensions[1]):
        return Conflict.NONE
    if (was.part is Part.NUMBER) != (now.part is Part.NUMBER) and not swap.new.changed:
        return Conflict.NONE
    if swap.shared & _MANY_VALUED - {"have", "need", "allow"}:
        return Conflict.NONE
    if swap.new.changed or swap.shared & ATTRIBUTES:
        return Conflict.LIKELY if any(others) else Conflict.CLEAR
    if _has((*swap.was, *swap.now), Part.DATE):
        scheduled = _follows(swap.old, swap.was, "is") and not swap.old.indefinite
        return Conflict.LIKELY if scheduled else Conflict.NONE
    if was.part is Part.TIME and _about_user(swap.old):
        return Conflict.LIKELY if was.key[0].isdigit() else Conflict.NONE
    sure = was.part is Part.NUMBER or _follows(swap.old, swap.was, "is")
    return Conflict.CLEAR if sure and not any(others) else Conflict.LIKELY


def _attribute(swap: Swap) -> Conflict:
    """`The default branch is master`, `The default branch is main`."""
    if swap.in_subject or not all(_follows(c, p, "is", "set", "use") for c, p in swap.sides):
        return Conflict.NONE
    if swap.was[0].link not in ("", "to", "at") or swap.old.indefinite or swap.new.indefinite:
        return Conflict.NONE
    if _has(swap.was, *FIGURES) != _has(swap.now, *FIGURES) and not swap.named:
        return Conflict.NONE
    subject = [word for word in swap.old.words if word.subject and word.content]
    noun = [word for word in subject if not word.link][-2:]
    if (_keys(noun) | _keys(subject) & _ROLES) & ATTRIBUTES & swap.shared and not swap.old.passive:
        remark = subject[-1].key in _THINGS and not _has((*swap.was, *swap.now), Part.NAME)
        remark |= subject[-1].key in _ROLES and not swap.named
        return Conflict.NONE if remark else Conflict.CLEAR
    proper = all(phrase[0].part is Part.NAME for phrase in (swap.was, swap.now))
    defined = subject and subject[-1].part is Part.WORD and _follows(swap.old, swap.was, "is")
    return Conflict.LIKELY if proper and defined else Conflict.NONE


_THINGS = keys("database editor browser framework engine directory")
"""Attributes that are also things, of which `is slow` is a remark and not the value."""


def _holder(swap: Swap) -> Conflict:
    """`Maya is the team lead`, `Tom is the team lead`; `Maya owns billing`, `Tom owns billing`."""
    if swap.old.indefinite or swap.new.indefinite:
        return Conflict.NONE
    for claim, phrase in swap.sides:
        rest = [w for w in claim.words[phrase[-1].at + 1 :] if w.part is not Part.CHANGE_MARK]
        if not (phrase[0].subject and rest and _keys(phrase) == _subject(claim)):
            return Conflict.NONE
        role = _keys(word for word in rest if not word.link) & ATTRIBUTES & _ROLES
        if _has(phrase, *FIGURES) or not (rest[0].key == "own" or (rest[0].key == "is" and role)):
            return Conflict.NONE
    return Conflict.CLEAR if swap.new.changed else Conflict.LIKELY


_ROLES = keys("owner lead manager default main favorite current on-call")


def _place(swap: Swap) -> Conflict:
    """`lives in Porto`, `moved to Madrid`; `stored in /var/log`, `stored in /srv/logs`."""
    if swap.in_subject or not swap.named:
        return Conflict.NONE
    was, now = swap.was[0].link, swap.now[0].link
    for verb in _PLACES.keys() & _keys(swap.old.words):
        moved = _has(swap.new.words, Part.CHANGE_VERB) and bool(swap.shared)
        restated = verb in _keys(swap.new.words) and now in _PLACES[verb]
        if was in _PLACES[verb] and (restated or moved):
            if verb == "work" and {was, now} == {"in", "at"} and swap.was[0].text.isascii():
                return Conflict.NONE
            sure = swap.new.changed or verb in ("live", "own", "host")
            # One can join a club as well as a firm.
            sure = sure and not any(w.text in ("joined", "加入了") for w in swap.new.words)
            return Conflict.CLEAR if sure else Conflict.LIKELY
    return Conflict.NONE


def _tool(swap: Swap) -> Conflict:
    """`uses MySQL as its database`, `uses PostgreSQL as its database`."""
    was, now = swap.families
    if swap.in_subject or swap.many_valued:
        return Conflict.NONE
    if swap.was[0].link not in ("", "with", "to"):
        # `cached in Redis` names the tool, where `tabs in Go` names a scope.
        return Conflict.LIKELY if swap.old.passive and was & now else Conflict.NONE
    using = all(p[0].link == "with" or _follows(c, p, "use", "like", "run") for c, p in swap.sides)
    purpose = any(w.key in swap.shared and not w.subject for w in swap.old.words if w.content)
    if was & now and (using or swap.new.changed):
        if swap.new.changed:
            return Conflict.CLEAR
        several = "language" in was or ("tongue" in was and not _subject(swap.old))
        return Conflict.LIKELY if purpose or not several else Conflict.NONE
    named = _has(swap.was, Part.NAME) and _has(swap.now, Part.NAME)
    role = any(w.link == "as" and w.key in swap.shared for w in swap.old.words)
    return Conflict.LIKELY if using and (role or (purpose and named)) else Conflict.NONE


def _announced(swap: Swap) -> Conflict:
    """The new text says that something changed: `now drives a Volvo`."""
    if not swap.new.changed or swap.in_subject or swap.now[0].link == "for":
        return Conflict.NONE
    if _has(swap.was, Part.VERB, Part.NUMBER) and not swap.named:
        return Conflict.NONE
    if swap.many_valued and not _has(swap.new.words, Part.CHANGE_VERB):
        return Conflict.NONE
    if swap.shared - _subject(swap.old):
        sure = swap.named and len(swap.shared) > 1 and _has(swap.old.words, *VERBS)
        return Conflict.CLEAR if sure else Conflict.LIKELY
    related = swap.cosine is None or swap.cosine >= _RELATED
    alike = all(_follows(claim, phrase, "use", "is") for claim, phrase in swap.sides)
    alike |= swap.was[0].link == "in" and not _has(swap.old.words, *VERBS) and bool(swap.shared)
    return Conflict.LIKELY if related and alike else Conflict.NONE


_SINGLE_VALUES: tuple[Callable[[Swap], Conflict], ...] = (
    _opposite,
    _attribute,
    _holder,
    _place,
    _tool,
    _announced,
)


def _differences(claim: Claim, other: Claim) -> list[Phrase]:
    """The phrases of a claim that the other lacks, but for asides in clauses of their own."""
    known = other.content | other.light
    main = next((word.clause for word in claim.words if not word.subject), 0)
    relevant = {w.clause for w in claim.words if w.key in other.content or w.clause <= main}
    relevant |= {word.clause for word in claim.words if word.part is Part.CHANGE_VERB}
    phrases: list[Phrase] = []
    for word in claim.words:
        if not word.content or word.key in known or word.clause not in relevant or word.denied:
            continue
        last = phrases[-1][-1] if phrases else None
        adjoins = last and (last.at + 1, last.clause) == (word.at, word.clause)
        if last and adjoins and last.subject == word.subject and last.part is not Part.VERB:
            phrases[-1].append(word)
        else:
            phrases.append([word])
    return phrases


def _ceiling(swap: Swap, old_rest: list[Phrase], new_rest: list[Phrase]) -> Conflict:
    """How sure a conflict can be, given what else differs besides the value."""
    old_subject, new_subject = (
        _keys(w for phrase in rest for w in phrase if w.subject) - _CLOCK_WORDS
        for rest in (old_rest, new_rest)
    )
    if (old_subject and new_subject) or new_subject - ATTRIBUTES:
        return Conflict.NONE
    # A correction may shorten its subject, but the user's mother is not the user.
    if old_subject - ATTRIBUTES and (not swap.new.changed or _about_user(swap.new)):
        return Conflict.NONE
    old_scope, new_scope = (
        any(_narrows(phrase, swap) for phrase in rest) for rest in (old_rest, new_rest)
    )
    if swap.new.changed:
        if old_scope and new_scope:
            return Conflict.NONE
        return Conflict.LIKELY if old_subject or (old_rest and new_rest) else Conflict.CLEAR
    if (old_rest and new_rest) or new_scope or len(old_rest + new_rest) > 1:
        return Conflict.NONE
    return Conflict.LIKELY if old_rest or new_rest else Conflict.CLEAR


def _narrows(phrase: Phrase, swap: Swap) -> bool:
    """Whether it gives a purpose or a condition, and is not just more of a new day and hour."""
    if swap.was[0].part is Part.TIME and phrase[0].part is Part.TIME:
        return False
    return phrase[0].link in _SCOPES or _has(phrase, Part.LIMIT)


def _single_value(swap: Swap) -> Conflict:
    was, now = swap.families
    if (was and now and not was & now) or max(len(swap.was), len(swap.now)) > _LONGEST_VALUE:
        return Conflict.NONE
    if all(phrase[0].part in FIGURES for phrase in (swap.was, swap.now)):
        return _figure(swap)
    return max(rule(swap) for rule in (_figure, *_SINGLE_VALUES))


_MOST_DIFFERENCES = 4


def _other_value(old: Claim, new: Claim, cosine: float | None) -> Conflict:
    ours, theirs = _differences(old, new), _differences(new, old)
    if max(len(ours), len(theirs)) > _MOST_DIFFERENCES or "also" in new.light:
        return Conflict.NONE
    found = Conflict.NONE
    for was, now in product(ours, theirs):
        swap = Swap(old, new, was, now, cosine)
        old_rest, new_rest = [p for p in ours if p is not was], [p for p in theirs if p is not now]
        if ceiling := _ceiling(swap, old_rest, new_rest):
            found = max(found, min(ceiling, _single_value(swap)))
    return found


_FEWEST_WORDS_TO_COMPARE = 5
_LEAST_OVERLAP = 0.6


def _share_topic(old: Claim, new: Claim) -> bool:
    """A correction repeats most of what it corrects. Only short texts may share next to nothing."""
    fewer, more = sorted(_size(claim.content) for claim in (old, new))
    shared = _size(old.content & new.content)
    if fewer >= _FEWEST_WORDS_TO_COMPARE:
        return shared >= _LEAST_OVERLAP * fewer
    return more - shared <= _FEWEST_WORDS_TO_COMPARE or shared >= _LEAST_OVERLAP * fewer


def _size(words: frozenset[str]) -> float:
    """A Chinese character is half a word."""
    return sum(0.5 if len(key) == 1 and not key.isascii() else 1 for key in words)


def contradicts(old: Claim, new: Claim, cosine: float | None) -> Conflict:
    """What once happened contradicts nothing, unless it was a change."""
    if any(claim.past and not claim.changed for claim in (old, new)):
        return Conflict.NONE
    if not _share_topic(old, new):
        return Conflict.NONE
    denial = max(_denial(new, old, new.changed), _denial(old, new, new.changed))
    return denial or _other_value(old, new, cosine)
