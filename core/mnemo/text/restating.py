"""Whether one text says all that another does, so that the other can go.

Every rule here is a veto. Two texts restate each other only when they have the same content words
and none of the vetoes finds a difference in how those words are put together.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from mnemo.text.claims import ATTRIBUTES, CONTENT, FIGURES, VERBS, Claim, Word, claim_of
from mnemo.text.wording import Part, is_known, keys

_LIKE_LINKS = ({"in", "on", "at"}, {"for", "as"}, {"for", "to"}, {"with", "in"})
_ORDERING = keys("before after than")
_PERMITTING = keys("can allow may")
_UNIVERSAL = keys("all every")
_SYNONYM_COSINE = 0.965
_MOST_WORDS_AROUND_SYNONYM = 4


def _content(claim: Claim) -> list[Word]:
    return [word for word in claim.words if word.content]


def _numbered(words: Sequence[Word]) -> dict[tuple[str, int], Word]:
    """Words in order, by their key and which use of it they are."""
    seen: Counter[str] = Counter()
    numbered = {}
    for word in words:
        numbered[word.key, seen[word.key]] = word
        seen[word.key] += 1
    return numbered


def _matched(one: Claim, other: Claim, parts: Sequence[Part]) -> list[tuple[Word, Word]]:
    """The words that both have, in the first one's order."""
    ours = _numbered([word for word in one.words if word.part in parts])
    theirs = _numbered([word for word in other.words if word.part in parts])
    return [(word, theirs[name]) for name, word in ours.items() if name in theirs]


def _words_differ(one: Claim, other: Claim) -> bool:
    return Counter(w.key for w in _content(one)) != Counter(w.key for w in _content(other))


def _light_words_differ(one: Claim, other: Claim) -> bool:
    """`stored in` may stand for `in`, but not for `runs in`, nor `the user` for `the project`."""
    if one.light - other.light and other.light - one.light:
        return True
    # `the user table` is not `the table`.
    return any(
        word.text in ("user", "project", "用户", "项目") and _names_a_thing(claim, word)
        for claim, lacking in ((one, other), (other, one))
        for word in claim.words
        if word.key not in lacking.light
    )


def _being_and_doing_differ(one: Claim, other: Claim) -> bool:
    """`is a proxy` is not `uses a proxy`; an attribute can be told either way."""
    if _light_verbs(one) == _light_verbs(other):
        return False
    plain = min(one, other, key=lambda claim: len(_light_verbs(claim)))
    equates = not plain.passive and any(
        a.part is Part.BE and b.content for a, b in pairwise(plain.words)
    )
    return equates and (plain.indefinite or not plain.content & ATTRIBUTES)


def _light_verbs(claim: Claim) -> set[str]:
    return {word.key for word in claim.words if word.part is Part.LIGHT_VERB}


def _changes_differ(one: Claim, other: Claim) -> bool:
    """Verbs of change mark a conflict alike, but `upgraded` is not `reverted`."""

    def changes(claim: Claim) -> set[str]:
        endings = {a.text for a, b in pairwise(claim.words) if a.key == "now" and a.text == b.text}
        return endings | {word.text for word in claim.words if word.part is Part.CHANGE_VERB}

    return changes(one) != changes(other)


def _names_a_thing(claim: Claim, word: Word) -> bool:
    following = claim.words[word.at + 1 : word.at + 2]
    return not word.subject or any(w.joined and w.part is Part.WORD for w in following)


def _names_differ(one: Claim, other: Claim) -> bool:
    """`Robert` is no inflection of `Roberts`."""
    return any(
        ours.part is theirs.part is Part.NAME
        and ours.text != theirs.text
        and ours.text.removesuffix("s") == theirs.text.removesuffix("s")
        for ours, theirs in _matched(one, other, CONTENT)
    )


def _denials_differ(one: Claim, other: Claim) -> bool:
    if any(ours.denied != theirs.denied for ours, theirs in _matched(one, other, CONTENT)):
        return True
    ours, theirs = _negated(one), _negated(other)
    if len(ours) != len(theirs) or (ours and _hedges(one) != _hedges(other)):
        return True
    return any(a and b and a != b for a, b in zip(ours, theirs, strict=True))


def _negated(claim: Claim) -> list[str]:
    """For each negation, the content word that follows it."""
    return [
        next((w.key for w in claim.words[word.at :] if w.content), "")
        for word in claim.words
        if word.part in (Part.NOT, Part.REJECTION)
    ]


def _hedges(claim: Claim) -> list[str]:
    """`not always` and `don't have to` are not `never`, and `can't` is not `doesn't`."""
    return [b.text for a, b in pairwise(claim.words) if a.part is Part.NOT and b.key == "must"]


def _links_differ(one: Claim, other: Claim) -> bool:
    """`to S3` is not `from S3`, and `reviewed by Ann` is not `reviewed Ann`."""
    recast = one.passive != other.passive or _light_verbs(one) != _light_verbs(other)
    for ours, theirs in _matched(one, other, CONTENT):
        links = {ours.link, theirs.link}
        if len(links) == 1 or ours.part is Part.VERB:
            continue
        if "by" in links:
            alike = ours.subject != theirs.subject
        elif "" in links:
            alike = "from" not in links and (recast or not _needs_link(ours, theirs))
        else:
            alike = any(links <= like for like in _LIKE_LINKS) and "work" not in one.content
        if not alike:
            return True
    return False


def _needs_link(ours: Word, theirs: Word) -> bool:
    """`Test with Docker` is not `Test Docker`; times, and Chinese, often go without a link."""
    fronted = (ours.subject or theirs.subject) and not {ours.link, theirs.link} & {"with", "to"}
    return ours.part in (Part.WORD, Part.NAME) and ours.text.isascii() and not fronted


def _roles_swapped(one: Claim, other: Claim) -> bool:
    """Two words change places around a third: `Ann reviews Bob`. Moving a phrase does not."""
    agent = [any(w.key == "by" for w in claim.words) for claim in (one, other)]
    turned = one.passive != other.passive and (any(agent) or not _both_have_subjects(one, other))
    matched = _matched(one, other, (*CONTENT, Part.LIGHT_SUBJECT, Part.LIGHT_VERB, Part.LINK))
    pairs = [(a, b) for a, b in matched if a.key != "and"]
    places = [theirs.at for _, theirs in pairs]
    return any(
        max(places[:at]) > places[at] > min(places[at + 1 :])
        and not (turned and not _is_noun_or_link(*pairs[at]))
        for at in range(1, len(places) - 1)
    )


def _both_have_subjects(one: Claim, other: Claim) -> bool:
    def has_one(claim: Claim) -> bool:
        led_by_verb = not any(word.part in VERBS for word in claim.words)
        return not led_by_verb and any(word.subject and word.content for word in claim.words)

    return has_one(one) and has_one(other)


def _is_noun_or_link(ours: Word, theirs: Word) -> bool:
    """Whether it is anything but the verb that a passive turns a sentence around."""
    return ours.part not in VERBS and not (ours.text + " " + theirs.text + " ").count("ed ")


def _phrases_regrouped(one: Claim, other: Claim) -> bool:
    """`test database` is not `database test`, nor `Ann's boss is Bob` `Ann is Bob's boss`."""

    def breaks_a_phrase(claim: Claim, lacking: Claim) -> bool:
        matched = _matched(claim, lacking, (*CONTENT, Part.LIGHT_SUBJECT))
        return any(
            a.at + 1 == b.at
            and (a.key in _ORDERING or (b.joined and b.part not in (Part.VERB, Part.TIME)))
            and not 0 < their_b.at - their_a.at <= 2
            and (b.text.isascii() or their_a.at == their_b.at + 1 or len(b.text) == len(a.text))
            for (a, their_a), (b, their_b) in pairwise(matched)
        )

    return breaks_a_phrase(one, other) and breaks_a_phrase(other, one)


def _clauses_regrouped(one: Claim, other: Claim) -> bool:
    """Words that share a clause in one are parted in the other, and the other way round too."""
    links = {(ours.clause, theirs.clause) for ours, theirs in _matched(one, other, CONTENT)}
    return len(links) > max(len({a for a, _ in links}), len({b for _, b in links}))


def _steps_reordered(one: Claim, other: Claim) -> bool:
    """`lint, test, build` and `Build and deploy` may give an order; a person's likes do not."""
    places = [theirs.at for _, theirs in _matched(one, other, CONTENT)]
    if places == sorted(places):
        return False
    last = [word for word in one.words if word.clause == one.words[-1].clause]
    listed = last[0].clause > 0 and all(w.content and w.part is not Part.VERB for w in last)
    return listed or ("user" not in one.light and any(w.key == "and" for w in one.words))


def _tenses_differ(one: Claim, other: Claim) -> bool:
    return one.past != other.past


_VETOES = (
    _words_differ,
    _tenses_differ,
    _denials_differ,
    _light_words_differ,
    _being_and_doing_differ,
    _changes_differ,
    _names_differ,
    _links_differ,
    _roles_swapped,
    _phrases_regrouped,
    _clauses_regrouped,
    _steps_reordered,
)


def restates(one: Claim, other: Claim) -> bool:
    if not one.content or one.content != other.content:
        return False
    return not any(veto(one, other) for veto in _VETOES)


def restates_with_synonym(one: Claim, other: Claim, cosine: float) -> bool:
    """Whether they differ in one plain English word that the model takes for a synonym.

    The model puts kindred words (`aunt`, `uncle`) almost as close as synonyms, and Chinese ones
    closer still, and a long text hides any difference. So this holds only in the plainest cases.
    """
    if cosine < _SYNONYM_COSINE or len(one.content) > _MOST_WORDS_AROUND_SYNONYM:
        return False
    ours, theirs = (
        [w for w in _content(a) if w.key not in b.content] for a, b in ((one, other), (other, one))
    )
    if len(ours) != 1 or len(theirs) != 1 or not _may_be_synonyms(ours[0], theirs[0]):
        return False
    words = [replace(w, key=ours[0].key) if w is theirs[0] else w for w in other.words]
    return restates(one, claim_of(words, other))


def _may_be_synonyms(ours: Word, theirs: Word) -> bool:
    """Words that share a start or an end (`encode`, `decode`) are close for that reason."""
    plain = all(
        word.part is Part.WORD and word.at > 0 and word.text.isascii() and not is_known(word.text)
        for word in (ours, theirs)
    )
    one, other = ours.key, theirs.key
    return (
        plain and min(len(one), len(other)) > 3 and one[:3] != other[:3] and one[-3:] != other[-3:]
    )


def extends(longer: Claim, shorter: Claim) -> bool:
    """Whether `longer` restates `shorter` and goes on, without taking any of it back."""
    if not shorter.content or not shorter.content < longer.content:
        return False
    return any(
        _only_adds(head, tail) and restates(claim_of(head, longer), shorter)
        for head, tail in _cuts(longer, len(_content(shorter)))
    )


def _cuts(claim: Claim, count: int) -> Iterator[tuple[Sequence[Word], Sequence[Word]]]:
    """The ways to part a claim after so many content words."""
    content = _content(claim)
    if count < len(content):
        for cut in range(content[count - 1].at + 1, content[count].at + 1):
            yield claim.words[:cut], claim.words[cut:]


def _only_adds(head: Sequence[Word], tail: Sequence[Word]) -> bool:
    if any(word.part in (Part.LIMIT, Part.CHANGE_VERB, Part.CHANGE_MARK) for word in tail):
        return False
    said = {word.key for word in head if word.content}
    if any(w.denied and (w.key in said or not w.content) and _retracts(w, tail) for w in tail):
        return False
    if tail[0].clause != head[-1].clause:
        return not _is_qualifier(tail)
    if any(word.denied for word in head):
        return False
    return _adds_detail(head, tail)


def _retracts(word: Word, tail: Sequence[Word]) -> bool:
    """A denial of words already said, or one too bare to be about anything else: `not on CI`."""
    clause = [w for w in tail if w.clause == word.clause]
    return word.content or not any(w.content and not w.link for w in clause)


def _is_qualifier(tail: Sequence[Word]) -> bool:
    """`, in tests` and `(staging)` narrow a claim as they would without the punctuation."""
    first = tail[0]
    if first.part is Part.LINK:
        return first.key not in ("and", "with")
    if first.part is Part.REJECTION or first.text == "then":
        return False
    label = len(tail) <= 2 and not any(word.part in VERBS for word in tail)
    return label or first.part in FIGURES or first.key in _ORDERING


def _adds_detail(head: Sequence[Word], tail: Sequence[Word]) -> bool:
    """Whether more words in the same clause leave the claim true as it stood.

    `Otter uses Redis` stays true whatever it is used for. The rule `Use tabs` does not, nor does a
    permission, nor anything that is given a place or a time.
    """
    first, said = tail[0], {word.key for word in head}
    describes = head[0].subject and not said & _PERMITTING
    plain = all(word.part is not Part.NAME and word.part not in FIGURES for word in tail)
    if first.key in ("and", "as") or first.text in ("named", "called"):
        return first.key != "as" or head[0].subject
    if first.key in ("with", "by"):
        return describes and any(word.part in VERBS for word in head)
    if first.part is Part.LINK and tail[1].key in _UNIVERSAL:
        return all(word.part is Part.WORD for word in tail[1:]) and len(tail) <= 4
    if first.key in ("for", "to"):
        return describes and (bool(said & {"use", "need"}) or (plain and "like" in said))
    if first.text == "before":
        return describes and bool(said & {"need", "must"})
    if len(tail) > 1:
        return False
    if first.part is Part.NUMBER and head[-1].part is Part.NAME:  # It names the version.
        return describes and bool(said & {"use", *ATTRIBUTES})
    # `before committing` gains its object.
    return plain and len(head) > 1 and head[-2].key in _ORDERING and head[-1].text.endswith("ing")
