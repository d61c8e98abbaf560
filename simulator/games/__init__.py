"""The built-in games. Each folder registers one `Game` through an entry point."""
