"""The site: settings, addresses, commands, and the apps that teach."""
