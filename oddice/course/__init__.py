"""What lessons are made of, short of widgets: questions, steps and tailoring."""
