"""The gridparty server. Its public surface is its command and its protocol, not these modules."""

__all__: list[str] = []
