"""The page and its routes. Holds no rule and no geometry."""
