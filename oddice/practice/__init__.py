"""Questions without end for each skill, and papers made of them."""

from oddice.course.skills import SKILLS, question
from oddice.practice.papers import Paper, paper

__all__ = ["SKILLS", "Paper", "paper", "question"]
