"""Whether a text seems to state something that will still hold in another conversation."""

import re

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.S)
_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|\.(?=\w))+[?？]?")
_QUESTION = re.compile(r"(?i)[?？]$|[吗嗎呢]\s*$|^\s*(?:do (?:you|we|I)|did|does|what|why|how) ")
_CLAUSE = r"(?:^|[,;:，；：—]|\b(?:please|and|but|so|also)\b)\s*"
_LASTING = re.compile(
    "|".join(
        [
            # An order to remember.
            rf"{_CLAUSE}(?:remember\b(?! (?:to|when|how|what)\b)|keep in mind|make a note)",
            r"[记記]住|[记記]一下|[记記]下[来來]|牢[记記]",
            # A time without end.
            r"\b(?:from now on|going forward|henceforth|for future reference|as a rule)\b",
            r"\bin (?:the )?future,|\bnext time,",
            rf"(?:{_CLAUSE}|[我你][们們]?)(?:以[后後]|今[后後]|往[后後])|[从從](?:[现現]在|今天)(?:起|[开開]始)",
            # A standing rule.
            rf"{_CLAUSE}(?:always|never(?! mind)|don'?t ever) \w",
            r"\b(?:we|you (?:should|must)) (?:always|never)\b|\bI (?:always|never) (?:use|want)\b",
            r"一律|永[远遠](?:不要|[别別])|每次都要|[统統]一(?:使)?用",
            # A preference, a decision, or who the user is.
            r"\b(?:I|we) (?:\w+ly )?prefer\b|\bmy (?:name is|preference)\b",
            r"\bwe(?:'ve| have)? (?:decided|agreed|switched|moved|migrated) (?:to|on|from|that)\b",
            r"\bour (?:convention|policy|rule) is\b",
            r"我[们們]?(?:更|比[较較]|不)?(?:喜[欢歡]|[习習][惯慣]|偏好)|我[们們](?:已[经經])?(?:[决決]定|[约約]定|改用)",
            r"^\s*我叫",
        ]
    ),
    re.I,
)


def seems_lasting(prompt: str) -> bool:
    sentences = _SENTENCE.findall(_CODE.sub(" ", prompt).replace("’", "'"))
    return any(_LASTING.search(one) and not _QUESTION.search(one) for one in sentences)


_RULE = re.compile(
    r"(?i)\b(?:always|never|must|should|prefers?|avoid|do not|don['’]t|only|every|instead of)\b"
    r"|[总總]是|一律|必[须須]|[务務]必|不要|禁止|不得|永[远遠]|每次|[统統]一|偏好|喜[欢歡]|[习習][惯慣]"
)


def reads_as_rule(text: str) -> bool:
    """Whether a fact says what to do in general, rather than what happened once."""
    return _RULE.search(text) is not None
