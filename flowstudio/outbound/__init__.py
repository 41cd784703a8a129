"""The one guarded door through which flows reach the outside world."""

from flowstudio.outbound.credentials import Credential, CredentialSource
from flowstudio.outbound.door import Door
from flowstudio.outbound.visit import Visit

__all__ = ["Credential", "CredentialSource", "Door", "Visit"]
