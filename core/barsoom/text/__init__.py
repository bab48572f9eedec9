"""Words, in English and French. They stay messages until a viewer reads them."""
