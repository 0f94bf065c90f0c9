# yaml-language-server: $schema=../../scenario.schema.json
#
# On a natural 20, the weapon does the most that it can. How much does that help the underdog?

title: A critical does maximum damage
ruleset: adnd2e
duels: 200,000

rules:
  attack.critical:
    natural: 20
    instead: true # in place of the usual damage, not on top of it
    damage: max(weapon) # the highest roll, with its bonuses

fighters:
  Recruit:
    level: 2
    armor: chain mail
    weapon: long sword
  Veteran:
    level: 4
    armor: chain mail
    weapon: long sword

variants:
  by the book:
    rules.attack.critical: none
  house rule:
