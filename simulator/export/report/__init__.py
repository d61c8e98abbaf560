"""A saved run as one page that can be handed on."""
