"""The table over SSH. It is imported only to host, since asyncssh is slow to load."""

import warnings

# asyncssh names DSA as it loads, which cryptography warns of. The host's key is Ed25519.
warnings.filterwarnings("ignore", "DSA is deprecated")
