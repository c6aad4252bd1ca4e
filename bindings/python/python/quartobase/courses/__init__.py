"""Players for two university courses' frameworks, and a way to grade the students' own.

Torino is the Computational Intelligence course's, with the classic rules. Konkuk is "MBTI Quarto", in which 2x2 blocks
win too.
"""

from ._players import KonkukPlayer, TorinoPlayer
from ._students import as_agent

__all__ = ["KonkukPlayer", "TorinoPlayer", "as_agent"]
