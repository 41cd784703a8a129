"""AES-256-GCM under a key derived from the installation's secret key."""

import os

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.conf import settings

_NONCE_BYTES = 12


def encrypt(plain: bytes, purpose: bytes) -> bytes:
    nonce = os.urandom(_NONCE_BYTES)
    return nonce + _cipher().encrypt(nonce, plain, purpose)


def decrypt(encrypted: bytes, purpose: bytes) -> bytes:
    """Raises `InvalidTag` unless the key and the purpose are those that it was encrypted with."""
    return _cipher().decrypt(encrypted[:_NONCE_BYTES], encrypted[_NONCE_BYTES:], purpose)


def _cipher() -> AESGCM:
    return AESGCM(HKDF(SHA256(), 32, salt=None, info=b"flowstudio.credentials").derive(settings.SECRET_KEY.encode()))
