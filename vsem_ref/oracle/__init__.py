"""The engine that judges implementations. Only `ops` knows any op by name."""
