"""Text for users: its language, its punctuation and how options are spelt."""
