"""Runs that are kept in a file."""
