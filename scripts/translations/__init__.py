"""Keeps the translations in step with the source. Run `python -m scripts.translations`."""
