"""The running table: joins sightings, button presses and the page's commands to a game and its log."""
