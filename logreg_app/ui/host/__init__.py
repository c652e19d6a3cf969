"""The server process that all visitors share: its start, its connections and its memory."""
