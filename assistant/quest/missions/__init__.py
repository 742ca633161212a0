"""Missions and tales: one-chapter quests that are put together from storylets."""
