"""Words that carry no subject. None of them may be a technical term (`go`, `make`, `test`)."""

ENGLISH = frozenset(
    """
    a about after again all also am an and any anything are as at be because been before being both
    but by can could did do does doing during each for from had has have having he her here hers
    herself him himself his how i if in into is it its itself just many me might mine much must my
    myself of on onto or our ours shall she should so some something such than that the their theirs
    them themselves then there these they this those through to too until us very was we were what
    when where whether which while who whom whose why will with would you your yours yourself
    """.split()  # noqa: SIM905
)

CHINESE = frozenset(
    "的了着过是在有和与及或也都就还又把被给对从向于为以之其这那个些我你您他她它们吗呢吧啊呀么请哪几谁"
)
"""Particles, pronouns and prepositions of one character."""
