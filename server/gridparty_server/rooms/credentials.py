"""Codes, tokens and passwords. Only hashes of the secret ones are ever kept."""

import asyncio
import hashlib
import hmac
import secrets
from concurrent.futures import ThreadPoolExecutor

from gridparty.protocol import CODE_ALPHABET, CODE_LENGTH

_HASHER = ThreadPoolExecutor(1, "passwords")
"""One thread, so that a flood of passwords takes at most one core."""


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    """A fast hash is enough: a token is too long to guess."""
    return hashlib.sha256(token.encode()).hexdigest()


def same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(), wanted.encode())


async def _stretch(password: str, salt: str) -> str:
    def scrypt() -> bytes:
        return hashlib.scrypt(password.encode(), salt=salt.encode(), n=2**14, r=8, p=1, dklen=32)

    key = await asyncio.get_running_loop().run_in_executor(_HASHER, scrypt)
    return f"scrypt${salt}${key.hex()}"


async def hash_password(password: str) -> str:
    """The empty string stands for no password, before and after."""
    return password and await _stretch(password, secrets.token_hex(16))


async def check_password(password: str, stored: str) -> bool:
    return same(await _stretch(password, stored.split("$")[1]), stored)
