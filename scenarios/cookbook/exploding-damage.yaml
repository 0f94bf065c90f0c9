# yaml-language-server: $schema=../../scenario.schema.json
#
# A damage die that shows its highest face is rolled again and added, as often as that happens.
# Small dice explode more often. Does the dagger catch up with the sword?

title: Exploding damage
ruleset: adnd2e
duels: 200,000

rules:
  damage.roll: weapon.dice! # the ! makes the dice explode

fighters:
  Dagger:
    level: 3
    armor: leather
    weapon: dagger
  Sword:
    level: 3
    armor: leather
    weapon: long sword

variants:
  by the book:
    rules.damage.roll: weapon.dice
  house rule:
