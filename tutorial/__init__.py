"""The site: settings, addresses, commands, and the apps that teach."""

__all__: list[str] = []
