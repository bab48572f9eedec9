"""The terminal side of Barsoom: commands, the app and the SSH host. Nothing here is public."""
