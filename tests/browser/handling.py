"""A student at the steps that are done by tapping a line, a spinner, a bag or a design."""


def put_on_the_line(student, question):
    for letter, chance in zip("abcd", question.key.split("; "), strict=True):
        student.press(f"[aria-label='Put {letter} at {chance}']")
    student.click("Check").sees("Right.")


def colour(student):
    """Goes through every share of red, and stops at each that will do."""
    for _ in range(40):
        if "You did it!" in student.text:
            return
        if "Press “Done”" in student.text:
            student.click("Done")
        elif student.has(".od-painted button"):
            too_many = "3/8" in student.text
            student.press(f".od-painted [aria-pressed={str(too_many).lower()}]")
        else:
            student.click("− Blue" if "Make red certain" in student.text else "+ Blue")
    raise AssertionError("No share of red would do.")


def design(student):
    student.click("Spinner").press(".od-stand-ins button")
    student.press(".od-stand-ins [aria-pressed=false]")
    student.choose("How many goes", 5).choose("at least", 2).click("Test my design")
    student.sees("Your design works.")
    student.click("Run 1")
