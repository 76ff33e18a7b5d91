"""The rules of a class's tournaments. `oddice.rooms.tournaments` keeps and runs them."""
