# yaml-language-server: $schema=../../scenario.schema.json
#
# A helmet takes 3 off the damage of a sap, and so 15 points off its chance of a knockout.
# Is the guard now safe from the cosh?

title: A helmet against saps
ruleset: adnd2e
duels: 200,000

triggers:
  helmet:
    when: struck # a blow has hit, and its damage has yet to land
    if: action == sap and self.is helmeted
    self:
      reduce: 3

fighters:
  Thug:
    level: 6
    str: 17
    armor: leather
    weapon: club
    tactic: sap
  Guard:
    level: 3
    armor: leather
    weapon: spear
    tags: helmeted # a word of your own, for the trigger to look for

variants:
  by the book:
    triggers.helmet: none
  house rule:
