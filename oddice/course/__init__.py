"""What lessons are made of, short of widgets: questions, answers, hand-ins and marksheets."""
