"""All that a server remembers of people: keys, histories, ratings and the daily board."""
