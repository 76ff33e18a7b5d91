"""What a student can be given to do. Each part has its view in `oddice.widgets.lessons.views`."""
