"""The table over SSH. It is imported only to host, since asyncssh is slow to load."""
