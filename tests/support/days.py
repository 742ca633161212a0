"""A quest of one short chapter for each day, which tests can edit."""

from tests.support.homes import write

HEAD = """
title = "Three Days"
[characters.fox]
name = "Fox"
"""
DAY = """
[[chapters]]
title = "{0}"
goal = "get through {0}"
start = "{0}"
[scenes.{0}]
say = ["It is {0}.", {{ say = "Fox is here.", if = "fox" }}]
treasure = 2
next = "{0}_night"
choices.wave = {{ do = "wave", gain = "fox", memory = "You waved on {0}." }}
choices.shout = {{ do = "shout", memory = "You shouted on {0}." }}
choices.jump = {{ do = "jump", fail = "You slip.", memory = "You jumped on {0}." }}
[scenes.{0}_night]
say = "Good night."
end = true
"""
DAYS = ["monday", "tuesday", "friday"]


def write_quest(home, days=DAYS, change=("", "")):
    write(home, "quests/days.toml", (HEAD + "".join(map(DAY.format, days))).replace(*change))
