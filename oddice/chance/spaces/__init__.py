"""Sample spaces, and the quantities and events that are about one trial of them."""
