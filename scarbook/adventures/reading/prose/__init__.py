"""The foes, treasure and dangers in a room's words."""
