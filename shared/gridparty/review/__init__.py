"""Review: the moments of a finished round that mattered, and its replay in pages."""
