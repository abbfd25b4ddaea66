"""The network layer: asyncio and no pygame. `gridparty_client` exports its public part."""
