"""Pixels: the display, fonts, text, shapes and colours."""
