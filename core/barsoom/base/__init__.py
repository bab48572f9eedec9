"""What all the rest is made of: messages, errors, and the reading of people's words."""
