"""Cutting a long text's pieces into windows that the model can read."""

from mnemo.model.folder import MAX_TOKENS

# Two tokens mark the start and the end.
WINDOW = MAX_TOKENS - 2
# A few stray pieces make a vector that means nothing and matches anything.
SHORTEST_WINDOW = 16
SPACE = "▁"
# The vocabulary has already turned full-width marks into these.
SENTENCE_MARKS = ("。", "!", "?")
CLAUSE_MARKS = (",", ";", ":", "、")


def windows(lines: list[list[str]]) -> list[list[str]]:
    """Every piece once, in order. Each cut is the last of the best in a window's second half."""
    pieces: list[str] = []
    line_ends = set()
    for line in lines:
        pieces += line
        line_ends.add(len(pieces))

    def merit(cut: int) -> tuple[bool, bool, bool, int]:
        before, new_word = pieces[cut - 1], pieces[cut].startswith(SPACE)
        sentence = before.endswith(SENTENCE_MARKS) or (before.endswith(".") and new_word)
        if sentence or cut in line_ends:
            return True, True, True, cut
        return False, before.endswith(CLAUSE_MARKS), new_word, cut

    found = []
    start = 0
    while len(pieces) - start > WINDOW:
        latest = min(start + WINDOW, len(pieces) - SHORTEST_WINDOW)
        end = max(range(start + WINDOW // 2, latest + 1), key=merit)
        found.append(pieces[start:end])
        start = end
    return [*found, pieces[start:]]
