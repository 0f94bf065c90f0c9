# yaml-language-server: $schema=../../scenario.schema.json
#
# On a natural 20, roll the weapon's dice twice. How much does that help the underdog?

title: A critical rolls the dice twice
ruleset: adnd2e
duels: 200,000

rules:
  attack.critical:
    natural: 20
    damage: weapon.dice # on top of the hit: the dice again, without their bonuses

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
