"""Where the course's files are, and how files are written."""
