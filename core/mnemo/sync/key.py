"""The key that a person carries from one computer to the next.

It is random, so it needs no stretching. It is written in Crockford's base 32 with a checksum: a
typing mistake is told apart from the key of another folder.
"""

import base64
import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass, field

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from mnemo.errors import MnemoError

SECRET_BYTES = 22
CHECK_BYTES = 3
GROUP = 5
_STANDARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_WRITING = str.maketrans(_STANDARD, _CROCKFORD)
_READING = str.maketrans(_CROCKFORD + "OIL", _STANDARD + "ABB")
_WHOLE = re.compile("[0-9A-TV-Z]{40}")


def _check(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()[:CHECK_BYTES]


@dataclass(frozen=True)
class Key:
    secret: bytes = field(repr=False)

    @classmethod
    def new(cls) -> "Key":
        return cls(secrets.token_bytes(SECRET_BYTES))

    @classmethod
    def parse(cls, text: str) -> "Key":
        """Letter case, width, spaces, dashes and quotation marks make no difference."""
        letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper()
        if _WHOLE.fullmatch(letters):
            decoded = base64.b32decode(letters.translate(_READING))
            if decoded[SECRET_BYTES:] == _check(decoded[:SECRET_BYTES]):
                return cls(decoded[:SECRET_BYTES])
        raise MnemoError(
            "That is not a sync key: it has a typing mistake, or a part is missing. "
            "`mnemo sync key` shows it on a computer that syncs already."
        )

    @property
    def text(self) -> str:
        letters = base64.b32encode(self.secret + _check(self.secret)).decode().translate(_WRITING)
        return "-".join(letters[at : at + GROUP] for at in range(0, len(letters), GROUP))

    def cipher(self) -> AESGCM:
        return AESGCM(HKDF(SHA256(), 32, salt=None, info=b"mnemo sync").derive(self.secret))
