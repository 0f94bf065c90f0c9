# yaml-language-server: $schema=../../scenario.schema.json
#
# A bandit who is down to half its hp checks morale, once, and runs on 8 or more on 2d6.
# How much easier are three bandits?

title: Morale at half hp
ruleset: adnd2e
duels: 200,000

triggers:
  morale check:
    when: hurt # a blow has just landed, and it is still up
    if: self.is bandit and self.hp <= 50%
    uses: 1 # once for each fighter in a fight
    self:
      table: morale

tables:
  morale:
    die: 2d6
    rows:
      - roll: 2-7
        name: Stands
      - roll: 8-12
        name: Runs
        out: fled

fighters:
  Knight:
    level: 5
    armor: chain mail
    shield: medium
    weapon: long sword
  Bandit:
    count: 3
    level: 2
    armor: leather
    weapon: spear
    tags: bandit # a word of your own, for the trigger to look for

variants:
  by the book:
    triggers.morale check: none
  house rule:
