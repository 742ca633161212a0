"""Private: plays a quest as a pure game, with Junior's heroes, dice and figures."""
