"""The oracle on published libraries, for spec/libraries.md."""
