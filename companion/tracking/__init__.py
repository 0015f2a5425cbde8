"""From frames over time to sightings: what changed, what is in a hand, what came to rest."""
