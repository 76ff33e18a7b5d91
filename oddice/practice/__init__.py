"""Questions without end for each skill, and papers made of them."""

from oddice.practice.papers import Paper, paper
from oddice.practice.skills import SKILLS, question

__all__ = ["SKILLS", "Paper", "paper", "question"]
