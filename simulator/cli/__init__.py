"""The command line. Each command is the `command` of the file with its name."""
