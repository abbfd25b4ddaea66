"""The screens. None of them names a game: what they know of one, its view has declared."""
